"""Play Colunas in a browser, against a bot or a friend. Games live in this process's memory."""

import argparse
import logging
import threading
import time

from flask import Flask, Response, request
from table import Refused, Table
from werkzeug.serving import make_server

import colunas
from colunas import bots

BOTS = {"random": bots.RandomBot, "greedy": bots.GreedyBot, "search": bots.SearchBot}
MAX_BODY = 2048
MAX_NAME = 24
IDLE_SECONDS = 3600


def create_app(*, deal=colunas.new_game, max_games=100, bot_pause=0.9, patience=20):
    """`deal` makes a first state from `rules`. A request waits `patience` seconds for news."""
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY
    tables, tables_lock = [], threading.Lock()

    def find(key):
        for table in tuple(tables):
            for seat, known in tuple(table.keys.items()):
                if key == known:
                    return table, seat
        raise Refused(404, "gone")

    def name():
        return request.args.get("name", "").strip()[:MAX_NAME] or None

    def lang():
        return "pt" if request.args.get("lang") == "pt" else "en"

    @app.get("/")
    def page():
        return app.send_static_file("index.html")

    @app.post("/api/games")
    def create():
        rules = colunas.loads(request.get_data(), colunas.Rules)
        opponent = request.args.get("opponent")
        if opponent not in [*BOTS, "friend"]:
            raise Refused(400, "malformed")
        with tables_lock:
            if len(tables) >= max_games:
                now = time.monotonic()
                tables[:] = [each for each in tables if now - each.last_seen < IDLE_SECONDS]
            if len(tables) >= max_games:
                raise Refused(503, "full")
            bot = BOTS[opponent]() if opponent in BOTS else None
            tables.append(Table(deal(rules=rules), name(), bot, bot_pause))
            return {"key": tables[-1].keys[0]}

    @app.post("/api/invites/<invite>")
    def join(invite):
        for table in tuple(tables):
            if invite == table.invite:
                return {"key": table.join(invite, name())}
        raise Refused(404, "gone")

    @app.get("/api/seats/<key>")
    def report(key):
        table, seat = find(key)
        return table.report(seat, lang(), request.args.get("after", -1, type=int), patience)

    @app.post("/api/seats/<key>/play/<int:version>")
    def play(key, version):
        table, seat = find(key)
        table.play(seat, version, colunas.loads(request.get_data(), colunas.Action))
        return {}

    @app.post("/api/seats/<key>/resign/<int:version>")
    def resign(key, version):
        table, seat = find(key)
        table.resign(seat, version)
        return {}

    @app.get("/api/seats/<key>/log")
    def log(key):
        table, _ = find(key)
        headers = {"Content-Disposition": "attachment; filename=colunas.json"}
        return Response(colunas.dumps(table.log()), mimetype="application/json", headers=headers)

    @app.before_request
    def only_json():
        # Another site's page cannot send this type without asking first.
        if request.method == "POST" and not request.is_json:
            raise Refused(415, "malformed")

    @app.after_request
    def harden(response):
        response.headers["Content-Security-Policy"] = "default-src 'self'; img-src data:"
        response.headers["Cache-Control"] = "no-store"
        return response

    @app.errorhandler(Refused)
    def refused(error):
        return {"error": error.code}, error.status

    @app.errorhandler(colunas.IllegalAction)
    def illegal(error):
        return {"error": error.reason, "text": colunas.describe(error, lang=lang())}, 422

    @app.errorhandler(colunas.ProtocolError)
    def malformed(error):
        return {"error": "malformed", "text": str(error)}, 400

    return app


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--host", default="127.0.0.1", help="default: this machine only")
    parser.add_argument("--port", type=int, default=8000, help="default: 8000; 0 takes a free one")
    arguments = parser.parse_args()
    if not 0 <= arguments.port <= 65535:
        parser.error("a port is from 0 to 65535")
    logging.getLogger("werkzeug").setLevel(logging.WARNING)  # request lines hold seat keys
    server = make_server(arguments.host, arguments.port, create_app(), threaded=True)
    print(f"Colunas is at http://{arguments.host}:{server.port}/ (Ctrl-C stops it)", flush=True)
    server.serve_forever()


if __name__ == "__main__":
    main()
