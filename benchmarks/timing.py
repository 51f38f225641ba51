"""What the benchmarks of the translation model share: the device, the clock and the number of runs."""

import time

import torch


def add_timing_arguments(parser):
    parser.add_argument("--device", type=torch.device, default="cpu", help="cpu (the default) or cuda")
    parser.add_argument("--runs", type=int, default=3, help="the sides take turns this often, and the median counts")
    parser.add_argument("--cpu-time", action="store_true", help="one thread, timed by CPU time: for a busy machine")


def make_clock(device, cpu_time=False):
    if cpu_time:
        torch.set_num_threads(1)
        return time.process_time

    def clock():
        if device.type != "cpu":
            torch.accelerator.synchronize()  # a GPU returns before it has done the work
        return time.perf_counter()

    return clock
