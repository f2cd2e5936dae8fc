"""What a script written for release 0.1.0 asks of the browser example, and what it is told."""

import json
import re

from tests.support import position

JSON = "application/json"
END = '{"type": "end_turn"}'


def deal(rules):
    return position(
        hands=("7S QH", "2C 5H"), columns=(["9D"], []), deck="3D 4D", rules=rules, seed="seed"
    )


def converse(send):
    """`send(method, path, body, content_type)` gives a status, headers and text."""
    heard, keys = [], {}

    def ask(request, body="{}", kind=JSON):
        method, path = request.format(**keys).split()
        status, headers, text = send(method, path, body if method == "POST" else None, kind)
        reply = json.loads(text) if headers["content-type"] == JSON else None
        wanted = "cache-control", "content-security-policy", "content-disposition"
        heard.append([request, status, [headers.get(name) for name in wanted], reply])
        return reply

    for path in "/", "/static/app.js", "/static/none.js", "/api/none", "/api/games":
        ask(f"GET {path}")
    ask("HEAD /")
    ask("GET /api/seats/none")
    ask("POST /api/seats/none/play/0", "{}")
    ask("POST /api/invites/none")
    ask("POST /api/games")
    ask("POST /api/games?opponent=nobody")
    ask("POST /api/games?opponent=friend", kind="text/plain")
    ask("POST /api/games?opponent=friend", '{"ace_high": 1}')
    ask("POST /api/games?opponent=friend", '{"ace_high": true, "ace_high": false}')
    for bot in "random", "greedy", "search":
        ask(f"POST /api/games?opponent={bot}", kind=f"{JSON}; charset=utf-8")
    keys["host"] = ask("POST /api/games?opponent=friend&name=+Ana+", '{"ace_high": true}')["key"]
    report = ask("GET /api/seats/{host}?lang=fr&after=soon")
    keys |= {"invite": report["invite"], "watch": report["watch"]}
    ask("POST /api/seats/{host}/play/0", '{"type": "place", "card": "7S", "column": 0}')
    ask("POST /api/seats/{host}/play/0", '{"type": "place", "card": "7S", "column": 3}')
    ask("POST /api/seats/{host}/play/0", END + " " * 3000)
    ask("POST /api/seats/{host}/play/first", END)
    ask("POST /api/seats/{host}/play/0", '{"type": "place", "card": "7S", "column": 1}')
    keys["guest"] = ask("POST /api/invites/{invite}?name=Bia", "")["key"]
    ask("POST /api/invites/{invite}")
    ask("POST /api/seats/{host}/play/1", END)
    ask("POST /api/seats/{guest}/play/2?lang=pt", END)
    ask("POST /api/seats/{watch}/play/2", END)
    ask("POST /api/seats/{host}/play/2", END)
    for after in 0, 1, 3, 9:
        ask(f"GET /api/seats/{{watch}}?after={after}")
    ask("GET /api/seats/{guest}?lang=pt&after=2")
    ask("GET /api/seats/{guest}/log")
    ask("POST /api/seats/{watch}/resign/3")
    ask("POST /api/seats/{guest}/resign/4")
    ask("POST /api/seats/{guest}/resign/3", "")
    ask("POST /api/seats/{host}/resign/4")
    ask("GET /api/seats/{host}?after=3")
    ask("GET /api/seats/{watch}/log")
    text = json.dumps(heard)
    return json.loads(re.sub(r'"(key|invite|watch)": "[\w-]{22}"', r'"\1": "KEY"', text))
