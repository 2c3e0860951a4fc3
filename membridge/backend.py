"""All that a backend may import.

A backend is a package with one module for each concern, registered in the entry-point group
`membridge.backends` under the name that its framework is imported by.
"""

from membridge._arrays import trees
from membridge._arrays.chunks import CHUNK_SIZE
from membridge._arrays.protocol import KeyKind, Kind, Rows
from membridge._arrays.trees import Node, Opener, Path
from membridge._arrays.values import is_finite
from membridge._arrays.weights import Weight
from membridge._callers import caller, frames, is_user_file, library_frames, module_of, user_line
from membridge._checkpoint import generators as generator_states
from membridge._checkpoint import values as stored_values
from membridge._checkpoint.position import generators_of
from membridge._checkpoint.protocol import Array, Code, Link, Opaque, Opened, Parts
from membridge._checkpoint.reader import Stored
from membridge._errors import Error, Skip, UsageError
from membridge._estimate import objects as model_objects
from membridge._estimate.batch import dtype_name
from membridge._estimate.eager import EagerOperator, EagerStep
from membridge._estimate.machines import Machine
from membridge._estimate.protocol import (
    CannotEstimate,
    Footprint,
    Job,
    Obstacle,
    Shape,
    Stage,
    small_values,
)
from membridge._growth import changes
from membridge._growth.protocol import (
    Advice,
    Argument,
    Build,
    Cause,
    Change,
    Details,
    Graph,
    Held,
    Hook,
)
from membridge._growth.unavailable import unavailable
from membridge._guard import policy as guard_policy
from membridge._guard.execution.attempt import Attempt
from membridge._guard.layers import keras_patches, layers_on
from membridge._guard.protocol import Named, Norm, Observer, Role
from membridge._instances import live_instances
from membridge._io.mappings import Mapping
from membridge._io.pagefile import SpillError
from membridge._io.pinned import PinnedPool
from membridge._io.threads import returns as step_that_returns
from membridge._io.threads import run_alone
from membridge._io.tiers import LEAST_VIEW, Page, Tiers
from membridge._memory import is_oom, nvidia
from membridge._memory.data_limit import check_limit, uncapped
from membridge._memory.heap import reusing_scratch
from membridge._memory.host import room_under_ulimit
from membridge._memory.native import FastPath, is_planned, is_trivial, loosely_capped
from membridge._memory.oom import requested_bytes
from membridge._memory.protocol import Reading, Undo
from membridge._memory.readings import release, release_caches
from membridge._own_work import own_work
from membridge._paging.compiled.parts import PagedArray, copy_part
from membridge._paging.compiled.runner import Runner
from membridge._paging.compiled.state import State
from membridge._paging.context import PagingContext
from membridge._paging.eager.meter import RoomMeter
from membridge._paging.eager.runner import EagerRunner
from membridge._paging.policy import compiled as compiled_policy
from membridge._paging.policy import eager as eager_policy
from membridge._paging.policy import opening as opening_policy
from membridge._paging.policy.following import ScriptNeeds, StepNeeds
from membridge._paging.store import Entry, TensorStore
from membridge._patch import Handler, Patch, find_private, followed_by, leave
from membridge._planner import (
    Schedule,
    Segment,
    Stretch,
    Trace,
    cut,
    guess_seconds,
    loop_rules,
    merge,
    tile,
)
from membridge._progress import working
from membridge._sizes import format_size
from membridge._slices.divisors import Divisors
from membridge._slices.tape import OperatorKind, Tape
from membridge._trace import liveness
from membridge._trace.axes import AxisRule, Reduction
from membridge._trace.operators import Dataflow, Operator

# fmt: off
__all__ = [  # noqa: RUF022
    # For any module: errors, patches, private names, and telling the user's code from ours.
    "Error", "Skip", "UsageError", "Handler", "Patch", "leave",
    "find_private", "format_size", "is_user_file", "live_instances", "own_work", "working",
    "caller", "frames", "library_frames", "module_of", "user_line", "followed_by",

    # `arrays`: slicing and merging, and the framework's containers.
    "CHUNK_SIZE", "KeyKind", "Kind", "Rows", "Node", "Opener", "Path", "is_finite", "trees",

    # `steps`: following a guarded step and undoing it, and Keras's part in that.
    "Attempt", "Named", "Observer", "Role", "Weight",
    "guard_policy", "keras_patches", "layers_on",

    # `steps` too: what slices do with their rows, divisors and running statistics.
    "Divisors", "Norm", "OperatorKind", "Tape",

    # For any reader of a program: what each operator does with each axis.
    "AxisRule", "Dataflow", "Operator", "Reduction", "opening_policy",

    # `paging`: planning what leaves memory, where it waits, and running a step piece by piece.
    "Schedule", "Segment", "Trace", "cut", "merge",
    "Stretch", "guess_seconds", "loop_rules", "tile",
    "compiled_policy", "Page", "PagingContext", "Runner", "SpillError", "Tiers",
    "LEAST_VIEW", "PinnedPool", "run_alone", "step_that_returns",
    "Entry", "TensorStore", "State", "PagedArray", "copy_part",

    # `paging` too: keeping eager code inside its memory, one operator at a time.
    "EagerRunner", "Mapping", "RoomMeter", "ScriptNeeds", "StepNeeds", "eager_policy",

    # `memory`: readings and limits.
    "Reading", "Undo", "is_oom", "nvidia", "uncapped", "loosely_capped", "check_limit",
    "FastPath", "is_planned", "is_trivial", "room_under_ulimit",
    "release", "release_caches", "requested_bytes", "reusing_scratch",

    # `growth`, `holdings` and `progress`: what was built and why, and what a tensor keeps alive.
    "Advice", "Argument", "Build", "Cause", "Change", "Details", "Graph", "Held", "Hook",
    "changes", "unavailable",

    # `checkpoint` and `reset`: the kinds of state, and opening the values inside one's own.
    "Array", "Code", "Link", "Opaque", "Opened", "Parts", "Stored",
    "generator_states", "generators_of", "stored_values",

    # `estimate`: a step traced with no data.
    "CannotEstimate", "Footprint", "Job", "Machine", "Obstacle", "Shape", "Stage",
    "EagerOperator", "EagerStep", "dtype_name", "liveness", "model_objects", "small_values",
]
# fmt: on
