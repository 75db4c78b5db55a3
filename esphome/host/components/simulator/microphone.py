"""The simulated microphone."""

import esphome.codegen as cg
from esphome.components import audio, microphone
import esphome.config_validation as cv
from esphome.const import CONF_ID
from esphome.types import ConfigType

from . import SimulatedMicrophone


def _set_stream_limits(config: ConfigType) -> ConfigType:
    audio.set_stream_limits(
        min_channels=1, max_channels=1, min_sample_rate=16000, max_sample_rate=16000
    )(config)
    return config


CONFIG_SCHEMA = cv.All(
    microphone.MICROPHONE_SCHEMA.extend(
        {cv.GenerateID(): cv.declare_id(SimulatedMicrophone)}
    ).extend(cv.COMPONENT_SCHEMA),
    _set_stream_limits,
)


async def to_code(config: ConfigType) -> None:
    """Generate the microphone."""
    var = cg.new_Pvariable(config[CONF_ID])
    await cg.register_component(var, config)
    await microphone.register_microphone(var, config)
