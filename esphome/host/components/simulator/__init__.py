"""Stand-ins for the stick's hardware, and the socket that controls them."""

from pathlib import Path

import esphome.codegen as cg
from esphome.components import audio, binary_sensor, sensor
from esphome.components.kai import CONF_CHARGING, CONF_SIDE_BUTTON, CONF_USB_POWER, Kai
from esphome.components.microphone import Microphone
from esphome.components.snapshot.display import SnapshotDisplay
from esphome.components.speaker import Speaker
import esphome.config_validation as cv
from esphome.const import (
    CONF_BATTERY_LEVEL,
    CONF_BUTTON,
    CONF_DISPLAY,
    CONF_ID,
    CONF_MICROPHONE,
    CONF_SPEAKER,
)
from esphome.types import ConfigType

DEPENDENCIES = ["host", "kai"]

CONF_KAI_ID = "kai_id"
# The functions that the simulator stands in for, as the linker knows them.
WRAPPED = (
    # The host platform compiles its MAC address in, and one program serves many sticks.
    "_ZN7esphome19get_mac_address_rawEPh",
    # A test need not sit through the time until sleep.
    "_ZN7esphome6millisEv",
    # The link's bytes go through the simulated radio.
    "_ZN7esphome6socket13TcpClientLink4readEPhm",
    "_ZN7esphome6socket13TcpClientLink14flush_tx_slow_Ev",
    "_ZN7esphome6socket13TcpClientLink5closeEv",
)

simulator_ns = cg.esphome_ns.namespace("simulator")
Simulator = simulator_ns.class_("Simulator", cg.Component)
SimulatedMicrophone = simulator_ns.class_(
    "SimulatedMicrophone", Microphone, cg.Component
)
SimulatedSpeaker = simulator_ns.class_("SimulatedSpeaker", Speaker, cg.Component)


def _allow_audio_on_host() -> None:
    """Cut ESPHome's audio component down to the part that builds anywhere.

    The abstract microphone and speaker load it for AudioStreamInfo, but its schema
    and its code generation are for the ESP32 alone.
    """
    audio.AUTO_LOAD = []
    audio.CONFIG_SCHEMA = cv.Schema({})
    audio.to_code = None


_allow_audio_on_host()

# In the order of the constructor's parameters.
PARTS = {
    CONF_KAI_ID: Kai,
    CONF_BUTTON: binary_sensor.BinarySensor,
    CONF_SIDE_BUTTON: binary_sensor.BinarySensor,
    CONF_USB_POWER: binary_sensor.BinarySensor,
    CONF_CHARGING: binary_sensor.BinarySensor,
    CONF_BATTERY_LEVEL: sensor.Sensor,
    CONF_MICROPHONE: SimulatedMicrophone,
    CONF_SPEAKER: SimulatedSpeaker,
    CONF_DISPLAY: SnapshotDisplay,
}

CONFIG_SCHEMA = cv.Schema(
    {
        cv.GenerateID(): cv.declare_id(Simulator),
        **{cv.GenerateID(key): cv.use_id(kind) for key, kind in PARTS.items()},
    }
).extend(cv.COMPONENT_SCHEMA)


async def to_code(config: ConfigType) -> None:
    """Generate the simulator."""
    parts = [await cg.get_variable(config[key]) for key in PARTS]
    await cg.register_component(cg.new_Pvariable(config[CONF_ID], *parts), config)
    cg.add_build_flag(f'-I"{Path(__file__).parent / "include"}"')
    cg.add_build_flag("-lsodium")
    cg.add_define("USE_DEEP_SLEEP")
    for symbol in WRAPPED:
        cg.add_build_flag(f"-Wl,--wrap={symbol}")
