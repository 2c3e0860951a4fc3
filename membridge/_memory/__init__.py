"""Reading, releasing and capping memory, and recognising its errors."""

from membridge._memory.limits import limit
from membridge._memory.oom import is_oom
from membridge._memory.protocol import Reading
from membridge._memory.readings import Usage, release, usage

__all__ = ["Reading", "Usage", "is_oom", "limit", "release", "usage"]
