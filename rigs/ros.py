"""Runs the `ros2` export against a stand-in for `rclpy`, whose calls are as in Humble and Jazzy.

The base keeps its last command for ever, as a TurtleBot3's does. The variant is one of the lidar's
`DRIVERS`, with `+twist` for a base that takes `Twist` and a user who says so, or `+untold` for one
who doesn't. The faults are `silent` and `blank` for the lidar, and a signal's name.
"""

import runpy
import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace as Namespace
from typing import Any
from unittest.mock import patch

from rigs.bench import Bench
from rigs.lidar import DRIVERS, scan
from rigs.ros_messages import message

TWIST, STAMPED = message("geometry_msgs/msg/Twist"), message("geometry_msgs/msg/TwistStamped")
SCAN, TIME = message("sensor_msgs/msg/LaserScan"), message("builtin_interfaces/msg/Time")
SENSOR_DATA, NO_HANDLERS = object(), object()
SIGNALS = signal.SIGINT, signal.SIGTERM, signal.SIGHUP


class Trigger:
    class Request:
        pass

    @dataclass(slots=True)
    class Response:
        success: bool = False
        message: str = ""


def run_node(path: Path, bench: Bench) -> None:
    ros = Ros(bench)
    modules = {
        "rclpy": ros,
        "rclpy.duration": Namespace(Duration=lambda *, seconds: seconds),
        "rclpy.qos": Namespace(qos_profile_sensor_data=SENSOR_DATA),
        "rclpy.signals": Namespace(SignalHandlerOptions=Namespace(NO=NO_HANDLERS)),
        "geometry_msgs.msg": Namespace(Twist=TWIST, TwistStamped=STAMPED),
        "sensor_msgs.msg": Namespace(LaserScan=SCAN),
        "std_srvs.srv": Namespace(Trigger=Trigger),
    }
    with ExitStack() as stack:
        stack.enter_context(patch.dict(sys.modules, modules))
        for number in SIGNALS:
            stack.callback(signal.signal, number, signal.getsignal(number))
        runpy.run_path(str(path), run_name="__main__")


class Ros:
    """It plays `rclpy`, the node and its publisher."""

    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        driver, _, base = bench.scene.variant.partition("+")
        self._driver = DRIVERS[driver or "rep117"]
        self._takes = TWIST if base else STAMPED
        self._parameters = {"stamped": False} if base == "twist" else {}
        self._period = max(sensor.period for sensor in bench.trial.robot.sensors)
        self._next_scan = self._period
        self._on_scan: Callable[[Any], None] = lambda _: None
        self._services: dict[str, Callable[[Any, Any], Trigger.Response]] = {}
        self._publishes = None
        self._is_up = self._has_own_handlers = False

    def init(self, *, signal_handler_options: object = None) -> None:
        self._is_up, self._has_own_handlers = True, signal_handler_options is not NO_HANDLERS

    def shutdown(self) -> None:
        self._is_up = False

    def create_node(self, node_name: str) -> "Ros":
        return self

    def spin_once(self, node: "Ros", *, timeout_sec: float) -> None:
        bench, scene = self._bench, self._bench.scene
        bench.advance_to(min(bench.now + timeout_sec, self._next_scan))
        if bench.now >= self._next_scan - 2e-6:
            self._next_scan += self._period
            if not bench.has_fault("silent"):
                self._on_scan(scan(bench, self._driver))
        elif bench.now >= scene.start and "~/start" in self._services:
            self._call("~/start")
        elif bench.wants_stop and "~/stop" in self._services:
            self._call("~/stop")
        elif bench.is_over:
            bench.finish()
            self._send(signal.SIGINT)
        for number in SIGNALS:
            if bench.has_fault(number.name):
                self._send(number)

    def _call(self, service: str) -> None:
        response = self._services.pop(service)(Trigger.Request(), Trigger.Response())
        if not response.success:
            self._bench.said.append(response.message)

    def _send(self, number: signal.Signals) -> None:
        self._is_up &= not self._has_own_handlers
        handler = signal.getsignal(number)
        assert callable(handler), f"{number.name} would end the node with the motors running"
        handler(number, None)

    def declare_parameter(self, name: str, value: object) -> Namespace:
        return Namespace(value=self._parameters.get(name, value))

    def create_subscription(
        self, msg_type: type, topic: str, callback: Callable[[Any], None], qos_profile: object
    ) -> None:
        # A reliable subscriber gets nothing from a best-effort publisher.
        if (msg_type, topic, qos_profile) == (SCAN, "scan", SENSOR_DATA):
            self._on_scan = callback

    def create_service(
        self, srv_type: type, srv_name: str, callback: Callable[[Any, Any], Trigger.Response]
    ) -> None:
        self._services[srv_name] = callback

    def create_publisher(self, msg_type: Any, topic: str, qos_profile: int) -> "Ros":  # noqa: ANN401
        assert topic == "cmd_vel"
        self._publishes = msg_type
        return self

    def get_clock(self) -> Namespace:
        ns = round(1e9 * self._bench.now)
        now = Namespace(nanoseconds=ns, to_msg=lambda: TIME(sec=ns // 10**9, nanosec=ns % 10**9))
        return Namespace(now=lambda: now)

    def get_logger(self) -> Namespace:
        return Namespace(info=self._bench.said.append)

    def destroy_node(self) -> None:
        self._is_up = False

    def get_subscription_count(self) -> int:
        return int(self._publishes is self._takes)

    def publish(self, msg: Any) -> None:  # noqa: ANN401
        assert self._is_up, "the publisher's context is invalid"
        assert type(msg) is self._publishes
        if type(msg) is self._takes:
            if self._takes is STAMPED:
                stamp = msg.header.stamp.sec + msg.header.stamp.nanosec / 1e9
                assert abs(stamp - self._bench.now) < 0.5, "a base drops a stale command"
                msg = msg.twist
            speed, rim = 1000 * msg.linear.x, msg.angular.z * self._bench.trial.robot.base / 2
            self._bench.set_wheels(speed - rim, speed + rim)

    def wait_for_all_acked(self, timeout: object) -> bool:
        return True
