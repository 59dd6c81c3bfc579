"""Runs protoc once for each line of input, which is a JSON list of its arguments.

Each reply is a JSON line: its exit status, which is negative if it crashed, and what it printed.
"""

import json
import os
import sys
from importlib import resources

from grpc_tools import protoc


def run(arguments: list[str]) -> tuple[int, str]:
    """Forks, which is far quicker than starting Python again, and survives a crash."""
    reader, writer = os.pipe()
    child = os.fork()
    if child == 0:
        os.dup2(writer, sys.stderr.fileno())
        built_in = resources.files("grpc_tools") / "_proto"
        os._exit(protoc.main(["protoc", *arguments, f"-I{built_in}"]))
    os.close(writer)
    with open(reader, errors="replace") as output:
        printed = output.read()
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), printed


for line in sys.stdin:
    print(json.dumps(run(json.loads(line))), flush=True)
