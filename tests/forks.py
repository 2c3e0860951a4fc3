"""A server that imports some modules once, and then runs each command line in a fork of itself.

A fork differs from a new process in three ways. The imports are there before its first line, so
they count under no limit that it sets. The libraries' pages are not resident until it touches them.
And it ends after its threads and exit handlers, without closing the files that it left open.
"""

import atexit
import builtins
import contextlib
import gc
import importlib
import json
import os
import runpy
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from types import ModuleType

_MOST_SERVERS = 4  # Each holds some hundreds of megabytes.
_servers = {}


def run(arguments, imports, timeout, cwd, env=None):
    """As `subprocess.run` of Python with `arguments`, with its output captured as text."""
    env = dict(os.environ if env is None else env)
    env.pop("PYTEST_CURRENT_TEST", None)
    # Any variable may be read at import, so each environment has its own server.
    key = (tuple(imports), frozenset(env.items()))
    server = _servers[key] = _servers.pop(key, None) or _Server(imports, env)
    if len(_servers) > _MOST_SERVERS:
        _servers.pop(next(iter(_servers))).stop()
    with tempfile.TemporaryDirectory() as folder:
        streams = [Path(folder, name) for name in ("stdout", "stderr")]
        try:
            code = server.run([arguments, os.path.abspath(cwd), *map(str, streams)], timeout)
        except BaseException as error:
            _servers.pop(key).stop()
            if isinstance(error, TimeoutError):
                raise subprocess.TimeoutExpired(arguments, timeout) from None
            raise
        return subprocess.CompletedProcess(arguments, code, *(x.read_text() for x in streams))


class _Server:
    def __init__(self, imports, env):
        self._socket, theirs = socket.socketpair()
        self._replies, self._fork = self._socket.makefile(), None
        command = [sys.executable, "-m", __name__, *imports]
        with theirs:
            self._process = subprocess.Popen(
                command, stdin=theirs, cwd=Path(__file__).parent.parent, env=env
            )

    def run(self, request, timeout):
        self._socket.settimeout(timeout)
        self._socket.sendall(json.dumps(request).encode() + b"\n")
        self._fork = self._reply()
        code, self._fork = self._reply(), None
        return code

    def _reply(self):
        line = self._replies.readline()
        assert line, f"{self._process.args} has ended"
        return int(line)

    def stop(self):
        if self._fork is not None:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self._fork, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        self._replies.close()
        self._socket.close()


@atexit.register
def _stop_all(process=os.getpid()):  # noqa: B008  A fork of the tests leaves the servers alone.
    while _servers and process == os.getpid():
        _servers.popitem()[1].stop()


def _serve(imports):
    """Returns in each fork, with its request."""
    gc.disable()
    for name in imports:
        importlib.import_module(name)
    gc.collect()
    gc.freeze()  # A collection in a fork would copy every page of the imports.
    gc.enable()
    sys.stdout.flush()
    while line := sys.stdin.readline():
        if not (fork := os.fork()):
            return json.loads(line)
        os.write(0, b"%d\n" % fork)
        os.write(0, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(fork, 0)[1]))
    os._exit(0)


def _run_as_main(arguments):
    sys.modules["__main__"] = main = ModuleType("__main__")
    main.__builtins__ = builtins
    match arguments:
        case ["-m", module, *rest]:
            sys.argv, sys.path[0] = ["-m", *rest], os.getcwd()
            runpy._run_module_as_main(module)
        case ["-c", code, *rest]:
            sys.argv, sys.path[0] = ["-c", *rest], ""
            exec(compile(code, "<string>", "exec"), vars(main))
        case [script, *_]:
            sys.argv, sys.path[0] = arguments, os.path.dirname(os.path.realpath(script))
            main.__file__ = path = os.path.abspath(script)
            exec(compile(Path(path).read_bytes(), path, "exec"), vars(main))


def _be_python(arguments, cwd, *streams):
    for number, path in enumerate([os.devnull, *streams]):
        with open(path, "ab" if number else "rb") as file:
            os.dup2(file.fileno(), number)
    os.chdir(cwd)
    code = 0
    try:
        _run_as_main(arguments)
    except SystemExit as request:
        code = request.code or 0
        if not isinstance(code, int):
            print(code, file=sys.stderr)
            code = 1
    except BaseException as error:
        sys.last_value, code = error, 1
        sys.excepthook(*sys.exc_info())
    # Python's own end would also free every module, which takes a second with a framework.
    threading._shutdown()
    atexit._run_exitfuncs()
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(OSError, ValueError):
            stream.flush()
    os._exit(code)


if __name__ == "__main__":
    _be_python(*_serve(sys.argv[1:]))
