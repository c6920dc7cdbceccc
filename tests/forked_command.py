"""Ask the server in forking.py to run the command. As a script, this stands in for `lifequilt`.

It imports as little as it can, since starting quickly is its whole purpose.
"""

import _socket
import marshal
import os
import sys


def start(address, args, descriptors):
    """Send the command with these standard streams. The connection then gives its exit status."""
    connection = _socket.socket(_socket.AF_UNIX)
    connection.connect(address)
    request = marshal.dumps([args, os.getcwd(), dict(os.environ)])  # noqa: PTH109
    streams = b"".join(number.to_bytes(4, sys.byteorder) for number in descriptors)
    connection.sendmsg([request], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, streams)])
    return connection


if __name__ == "__main__":
    sys.exit(int(start(sys.argv[1], sys.argv[2:], [0, 1, 2]).recv(16)))
