"""An agent's loop on `ptyrx mcp`, with only the standard library: python3 mcp_agent.py [PATH_OF_PTYRX]"""

import json
import subprocess
import sys


class Client:
    """Speaks MCP over stdio, which is JSON-RPC with one message to a line."""

    def __init__(self, server):
        self.server, self.last_id = server, 0
        me = {"name": "python-agent", "version": "1.0.0"}
        self.request("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=me)
        self.send(method="notifications/initialized")

    def send(self, **message):
        print(json.dumps({"jsonrpc": "2.0", **message}), file=self.server.stdin, flush=True)

    def request(self, method, **params):
        self.last_id += 1
        self.send(id=self.last_id, method=method, params=params)
        for message in map(json.loads, self.server.stdout):
            if "error" in message:
                raise RuntimeError(message["error"]["message"])
            if message.get("id") == self.last_id:
                return message["result"]
        raise EOFError("ptyrx mcp has gone")

    def call(self, name, arguments):
        return self.request("tools/call", name=name, arguments=arguments)

    def whole_text(self, command_id):
        """A reply is cut to the budget. The server keeps the whole text, and gives it in pages."""
        text, place = "", {"line": 1}
        while place:
            reply = self.call("read_output", {"id": command_id, **place})
            if reply.get("isError"):
                raise RuntimeError(reply["content"][0]["text"])
            text += reply["structuredContent"]["text"]
            place = reply["structuredContent"].get("next")
        return text


def run_agent(client, model, prompt):
    """Returns the model's answer, and the whole text of each command that it saw end, by its id."""
    tools = client.request("tools/list")["tools"]
    messages, texts = [{"role": "user", "content": prompt}], {}
    while "tool" in (step := model(messages, tools)):
        reply = client.call(step["tool"], step["arguments"])
        # A refusal is text too, from which the model learns what to do instead.
        messages += [{"role": "assistant", **step}, {"role": "tool", "content": reply["content"][0]["text"]}]
        facts = reply.get("structuredContent", {})
        if facts.get("reason") == "completed":
            texts[facts["id"]] = client.whole_text(facts["id"])
    return step["answer"], texts


def scripted_model(messages, tools):
    """Put a call to your model here. Each of `tools` has a name, a description and an inputSchema."""
    last = messages[-1]
    if last["role"] == "user":
        return {"tool": "run", "arguments": {"command": 'read -p "How many? " n; seq "$n"'}}
    if "waiting for input" in last["content"]:
        return {"tool": "send", "arguments": {"text": "20000\n", "until": []}}
    return {"answer": f"I was shown {len(last['content'])} characters."}


if __name__ == "__main__":
    argv = [sys.argv[1] if len(sys.argv) > 1 else "ptyrx", "mcp", "--shell", "bash"]
    # Leaving the block closes the server's input, and the server then ends its shells.
    with subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as server:
        answer, texts = run_agent(Client(server), scripted_model, "Count to 20,000.")
    print(answer, *texts.values(), sep="\n", end="")
