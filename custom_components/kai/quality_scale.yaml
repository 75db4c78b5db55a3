rules:
  # Bronze
  action-setup: done
  appropriate-polling:
    status: done
    comment: Sticks push. Home's tides and weather are refreshed every 15 minutes, mostly from a cache.
  brands:
    status: done
    comment: A custom integration carries its images itself, in brand/.
  common-modules: done
  config-flow-test-coverage: done
  config-flow: done
  dependency-transparency: done
  docs-actions: done
  docs-conditions:
    status: exempt
    comment: Kai has no conditions.
  docs-high-level-description: done
  docs-installation-instructions: done
  docs-removal-instructions: done
  docs-triggers: done
  entity-event-setup: done
  entity-unique-id: done
  has-entity-name: done
  runtime-data: done
  test-before-configure: done
  test-before-setup:
    status: exempt
    comment: >-
      Kai needs no outside service, and reminders must ring without the internet, so set-up waits for none. A key that
      is refused at its first use starts reauthentication, and a port that is taken raises a repair and is retried.
  unique-config-entry: done

  # Silver
  action-exceptions: done
  config-entry-unloading: done
  docs-configuration-parameters: done
  docs-installation-parameters: done
  entity-unavailable:
    status: done
    comment: A sleeping stick is not unavailable. Its settings can be changed, and Last seen dates its readings.
  integration-owner:
    status: todo
    comment: The manifest's codeowners takes the GitHub account that publishes the repository, and there is none yet.
  log-when-unavailable: done
  parallel-updates: done
  reauthentication-flow: done
  test-coverage: done

  # Gold
  devices: done
  diagnostics: done
  discovery-update-info:
    status: exempt
    comment: Sticks dial Home Assistant, so Kai holds no address of theirs.
  discovery:
    status: exempt
    comment: ESPHome discovers a stick, and Kai takes up each one that ESPHome has adopted.
  docs-data-update: done
  docs-examples: done
  docs-known-limitations: done
  docs-supported-devices: done
  docs-supported-functions: done
  docs-troubleshooting: done
  docs-use-cases: done
  dynamic-devices: done
  entity-category: done
  entity-device-class: done
  entity-disabled-by-default:
    status: exempt
    comment: No entity is noisy, as a stick reports only while it is awake.
  entity-translations: done
  exception-translations: done
  icon-translations: done
  reconfiguration-flow: done
  repair-issues: done
  stale-devices:
    status: done
    comment: A stick's device is ESPHome's. Kai removes its own entities and repairs when that is deleted.

  # Platinum
  async-dependency: done
  inject-websession:
    status: done
    comment: All HTTP goes through Home Assistant's session. Gemini Live is a WebSocket, for which its SDK takes none.
  strict-typing: done
