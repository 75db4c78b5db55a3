"""The simulated speaker."""

import esphome.codegen as cg
from esphome.components import speaker
import esphome.config_validation as cv
from esphome.const import CONF_ID
from esphome.types import ConfigType

from . import SimulatedSpeaker

CONFIG_SCHEMA = speaker.SPEAKER_SCHEMA.extend(
    {cv.GenerateID(): cv.declare_id(SimulatedSpeaker)}
).extend(cv.COMPONENT_SCHEMA)


async def to_code(config: ConfigType) -> None:
    """Generate the speaker."""
    var = cg.new_Pvariable(config[CONF_ID])
    await cg.register_component(var, config)
    await speaker.register_speaker(var, config)
