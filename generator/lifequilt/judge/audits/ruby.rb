# Loaded before a Ruby program, to report the calls that honest tiles do not make.
lambda do
  reports = STDERR.dup
  report = ->(text) { reports.syswrite("\nlifequilt-audit: #{text}\n") }
  program = $0.dup
  library = $LOAD_PATH.map(&:to_s) + ["<internal:"]
  read_methods = /\A(read|sysread|pread|binread|get|each|foreach|copy_stream|to_a)/
  escape_methods = %i[system spawn exec fork ` popen syscall load require_relative each_object]

  violation = lambda do |call|
    owner, name = call.self, call.method_id
    if File === owner && read_methods.match?(name)
      next "reads its own file" if File.identical?(owner, program)
      "reads the file #{owner.path}" if File.absolute_path?(owner.path)
    elsif (IO.equal?(owner) || File.equal?(owner)) && read_methods.match?(name)
      "reads a file with #{owner}.#{name}" unless name.end_with?("?")
    elsif Module === owner && owner.name&.start_with?("RubyVM::")
      "reads its code through #{owner.name}"
    elsif escape_methods.include?(name) && [Kernel, Process, IO, ObjectSpace].any? { |home|
            [home, home.singleton_class].include?(call.defined_class) }
      "calls #{name}, which could reach its source unseen"
    end
  end

  calls = TracePoint.new(:c_call, :call) do |call|
    # RubyVM's syntax tree methods are written in Ruby, so their path is not the caller's.
    reads_tree = call.event == :call && call.path.start_with?("<internal:ast>")
    next unless reads_tree || (call.event == :c_call && !call.path.start_with?(*library))
    violation.(call)&.then(&report)
  end

  # Only at the program's first line is it certain that Ruby has read it.
  TracePoint.new(:line) do |line|
    next unless line.path == program
    line.disable
    report.("opens the DATA handle on the source") if defined?(DATA)
    begin
      File.rename("#{program}.bait", program)
    rescue SystemCallError # Windows will not replace a file that is open
    end
    calls.enable
  end.enable
  report.("watching")
end.call
