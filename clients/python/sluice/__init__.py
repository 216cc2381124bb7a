"""The client of a Sluice server. docs/guide-analysis.md is its guide and its reference."""

from .client import Client, connect
from .errors import Error, Gap, Unreachable
from .frames import Snapshot, decode_frame
from .messages import Event, Listing, Reply, State, Summary
from .streams import EventStream, FrameStream, SummaryStream
from .tokens import sign_token
from .world import Batch, World

__all__ = [
    "Batch",
    "Client",
    "Error",
    "Event",
    "EventStream",
    "FrameStream",
    "Gap",
    "Listing",
    "Reply",
    "Snapshot",
    "State",
    "Summary",
    "SummaryStream",
    "Unreachable",
    "World",
    "connect",
    "decode_frame",
    "sign_token",
]
