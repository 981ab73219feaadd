"""A monster for idlequest. Usage: python3 monster.py HOST PORT '#channel' [SECONDS_DEAD]

The game's irc.monsters must match it, as "*!*slime@its.host" would. It speaks plain text; for TLS, wrap the
socket with ssl.create_default_context().wrap_socket(irc, server_hostname=host).
"""
import socket, sys, threading

NICK, GAME, STATS = "Slime", "QuestBot", "1 1 3"
host, port, channel, seconds_dead = (sys.argv[1:] + ["300"])[:4]
irc = socket.create_connection((host, int(port)))

def send(line):
    irc.sendall(f"{line}\r\n".encode())

send(f"NICK {NICK}")
send(f"USER slime 0 * :{NICK}, a monster")
for line in irc.makefile(encoding="utf-8", errors="replace", newline="\n"):
    words = line.split()
    sender = words.pop(0)[1:].split("!")[0] if line.startswith(":") else ""
    match words:
        case ["PING", *token]:
            send(" ".join(["PONG", *token]))
        case ["001", *_]:
            send(f"JOIN {channel}")
        case ["JOIN", *_] if sender in (NICK, GAME):  # Whichever of the two comes last.
            send(f"PRIVMSG {GAME} :!monster setstats {STATS}")
        case ["NOTICE", _, ":MONSTER", "deleted", *_] if sender == GAME:
            send(f"PRIVMSG {GAME} :!monster setstats {STATS}")
        case (["NOTICE", _, ":MONSTER", "died", *_] | ["NOTICE", _, ":MONSTER", "ok", "alive=0", *_]) if sender == GAME:
            timer = threading.Timer(float(seconds_dead), send, [f"PRIVMSG {GAME} :!monster respawn"])
            timer.daemon = True
            timer.start()
