// What Home Assistant loads. It registers the card.

// Home Assistant replaces the registry of custom elements as it starts, and what was defined before is lost.
await customElements.whenDefined("home-assistant");

const [{ KaiCard }, { LABELS }] = await Promise.all([import("./card.js"), import("./labels.js")]);

// A page that stays open over an update of Kai is told to load the new version as well.
if (!customElements.get("kai-card")) {
  customElements.define("kai-card", KaiCard);
  const page = /** @type {{customCards?: object[]}} */ (window);
  page.customCards ??= [];
  page.customCards.push({ type: "kai-card", name: LABELS.name, description: LABELS.description, preview: true });
}

export {};
