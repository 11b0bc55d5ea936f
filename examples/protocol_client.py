"""Drives menu.js through the vtermdriver protocol: python3 protocol_client.py [PATH_OF_VTERMDRIVER]"""

import json
import socket
import subprocess
import sys
from pathlib import Path


class Driver:
    def __init__(self, executable, *program):
        self.socket, theirs = socket.socketpair()
        with theirs:
            self.process = subprocess.Popen([executable, "--control-via-fd0", "--size", "30x5", "--", *program], stdin=theirs)
        self.unread = b""

    def ask(self, command):
        self.socket.sendall(command.encode() + b"\0")
        while (message := self.next_message()).startswith(b"*"):
            pass  # A notification, such as *bell or *exited:0.
        reply = json.loads(message or "{}")
        if reply.get("ok") is False:
            raise RuntimeError(reply["message"])
        return reply

    def next_message(self):
        while b"\0" not in self.unread:
            received = self.socket.recv(65536)
            if not received:
                raise EOFError("vtermdriver has gone")
            self.unread += received
        message, _, self.unread = self.unread.partition(b"\0")
        return message


driver = Driver(sys.argv[1] if len(sys.argv) > 1 else "vtermdriver", "node", str(Path(__file__).with_name("menu.js")))
driver.ask("wait-for-text:30000:> Apple")
driver.ask("press:ArrowDown")
driver.ask("wait-for-text:30000:> Banana")
print(driver.ask("capture:text")["text"].rstrip())
print("Highlighted:", "".join(cell["t"] for cell in driver.ask("capture:img")["cells"] if cell.get("inverse")))
driver.ask("quit")
driver.process.wait()
