"""An ES8311 codec that records or plays, and is never reset."""

# ESPHome does not mark itself as typed.
# mypy: disable-error-code="import-untyped"

import esphome.codegen as cg
from esphome.components import i2c, output
import esphome.config_validation as cv
from esphome.const import CONF_ID, CONF_MIC_GAIN
from esphome.types import ConfigType

DEPENDENCIES = ["i2c"]
AUTO_LOAD = ["output"]

CONF_AMPLIFIER = "amplifier"

MIC_GAINS_DB = range(0, 31, 3)

ES8311HalfDuplex = cg.esphome_ns.namespace("es8311_half_duplex").class_(
    "ES8311HalfDuplex", cg.Component, i2c.I2CDevice
)

CONFIG_SCHEMA = (
    cv.Schema(
        {
            cv.GenerateID(): cv.declare_id(ES8311HalfDuplex),
            cv.Required(CONF_AMPLIFIER): cv.use_id(output.BinaryOutput),
            cv.Required(CONF_MIC_GAIN): cv.All(cv.decibel, cv.one_of(*MIC_GAINS_DB)),
        }
    )
    .extend(cv.COMPONENT_SCHEMA)
    .extend(i2c.i2c_device_schema(0x18))
)


async def to_code(config: ConfigType) -> None:
    """Generate the component."""
    var = cg.new_Pvariable(
        config[CONF_ID],
        await cg.get_variable(config[CONF_AMPLIFIER]),
        int(config[CONF_MIC_GAIN]),
    )
    await cg.register_component(var, config)
    await i2c.register_i2c_device(var, config)
