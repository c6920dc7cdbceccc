# Loaded before a Perl program is compiled. It loads no module, as the program could use it.
package LifequiltAudit;

open my $reports, ">&", \*STDERR;
my ($program, %library_folders) = ($0, map { $_ => 1 } @INC);

sub report { syswrite $reports, "\nlifequilt-audit: $_[0]\n" }

sub is_standard {
    my ($file, $path) = @_;
    return 1 if $path eq __FILE__;
    return 0 unless $path =~ /^(.*)\/\Q$file\E$/ && $library_folders{$1};
    my ($module) = $file =~ /(.*)\.pm$/ or return 1;
    return 1 unless eval { require Module::CoreList };
    return defined Module::CoreList->first_release($module =~ s{/}{::}gr);
}

sub report_source_tools {
    report "reads itself through a source filter" if defined &Filter::Util::Call::real_import;
    report "has the debugger keep its lines" if exists $::{"_<$program"} && @{"::_<$program"};
    report "decompiles itself with B" if grep m{^B/(Deparse|Concise|Terse)\.pm$}, keys %INC;
}

CHECK { report_source_tools }

# END blocks run in reverse order, so this one runs after those of the program.
END {
    local ($?, $@, $_);
    report_source_tools;
    my %loaded = %INC;
    for my $file (sort grep { defined $loaded{$_} } keys %loaded) {
        next if is_standard $file, $loaded{$file};
        report "loads $file, which is not in the standard library";
    }
}

my ($untainted) = $program =~ /(.*)/s;
rename "$untainted.bait", $untainted;
report "watching";
$! = 0;
1;
