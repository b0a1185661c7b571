"""Write a Reprise node in Python. Message classes are in `reprise.msg.PACKAGE`.

The names exported here are public. Modules that begin with an underscore are not.
"""

from reprise._message import Message
from reprise._node import Node, Setup, Tick
from reprise._params import Params
from reprise._ports import Input, Output
from reprise._random import RandomSource
from reprise._trigger import Trigger

__all__ = ["Input", "Message", "Node", "Output", "Params", "RandomSource", "Setup", "Tick", "Trigger"]
