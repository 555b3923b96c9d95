"""What the server takes on, and how it shares its time. Operators choose the rest in `Settings`."""

DEADLINE_MARGIN_SECONDS = 0.05
"""How long before a call's deadline its search ends, to leave time to plan discards and reply."""

DEADLINE_ROUNDING = 0.04
"""The share of a deadline to distrust. gRPC's C core rounds a timeout up to three digits, and sends
an earlier call's if that is within 3%, so the client may give up before the server would."""

TURN_SECONDS = 0.12
"""How long a search keeps its worker while another hint waits. A default hint needs one turn."""

WAITING_PER_WORKER = 2
"""Up to this many waiting hints, searches take turns. With more, they are shortened, which
also keeps down the number of paused searches, each with its memory."""

TARGET_WAIT_SECONDS = 0.5
"""Searches are shortened so that no hint waits longer than this for a worker."""

COST_SMOOTHING = 0.05
"""The weight of the latest call in the running mean of what a shortened hint costs."""

NOTICEABLE_PAUSE = 0.1
"""A timed search that was paused for more than this share of its work reports the load."""

BACKGROUND_SHARE = 0.25
"""Of the places for calls, the most that background work may take."""

KEEPALIVE_MILLIS = 5000
"""A silent connection with calls in flight is pinged this often, and has as long to reply."""

SENDING_SECONDS = 10
"""How long an HTTP client may take to send one request."""

SPARE_THREADS = 32
"""A transport's threads that admitted calls can never take: for reflection and refusals."""
