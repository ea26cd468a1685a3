"""Steps a second of Blindpole-v0's vector form, beside CartPole-v1 in a SyncVectorEnv.

Both take random actions, so both reset often. The first million steps count apart, as Java compiles
during them; then the two run in turns, and the median turn counts. Each figure is given by the clock,
and by the processor time of Python and the simulator together.
Needs the package in sim/gym installed, and `blindpole` on PATH.
"""

import json
import os
import statistics
import sys
import time
from pathlib import Path

import gymnasium
from gymnasium.vector import VectorEnv

FIRST_STEPS, TURNS, TURN_STEPS, PEER_TURN_STEPS = 1_000_000, 7, 150_000, 20_000


def times_s() -> dict[str, float]:
    """The clock, and the processor time so far of this process and its living children."""
    children = Path(f"/proc/self/task/{os.getpid()}/children").read_text().split()
    threads = [file for pid in children for file in Path(f"/proc/{pid}/task").glob("*/schedstat")]
    children_ns = sum(int(file.read_text().split()[0]) for file in threads)
    return {"clock": time.perf_counter(), "processor": time.process_time() + children_ns / 1e9}


def steps_a_second(envs: VectorEnv, steps: int) -> dict[str, float]:
    actions = [envs.action_space.sample() for _ in range(50)]
    calls = max(1, steps // envs.num_envs)
    began = times_s()
    for call in range(calls):
        envs.step(actions[call % len(actions)])
    return {by: calls * envs.num_envs / (now - began[by]) for by, now in times_s().items()}


def compare(rig: str, size: int) -> None:
    ours = gymnasium.make_vec("blindpole_gym:Blindpole-v0", size, rig=rig)
    peer = gymnasium.make_vec("CartPole-v1", size, vectorization_mode="sync")
    ours.reset(seed=0)
    peer.reset(seed=0)
    first = steps_a_second(ours, FIRST_STEPS)
    turns = [
        (steps_a_second(ours, TURN_STEPS), steps_a_second(peer, PEER_TURN_STEPS))
        for _ in range(TURNS)
    ]
    ours.close()
    for by, first_rate in first.items():
        peer_rate = statistics.median(turn[1][by] for turn in turns)
        result = {
            "rig": rig,
            "size": size,
            "by": by,
            "steps_a_second": round(statistics.median(turn[0][by] for turn in turns)),
            "peer_steps_a_second": round(peer_rate),
            "times_faster": round(statistics.median(a[by] / b[by] for a, b in turns), 1),
            "first_million_times_faster": round(first_rate / peer_rate, 1),
        }
        print(json.dumps(result), flush=True)


if __name__ == "__main__":
    for rig in ("classic", "reference"):
        for size in map(int, sys.argv[1:] or (16, 64, 640)):
            compare(rig, size)
