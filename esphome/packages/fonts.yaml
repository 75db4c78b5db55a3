# The face's fonts. ESPHome renders only the listed characters into the image.

font:
  - id: kai_text_font
    file: ../fonts/DejaVuSansCondensed.ttf
    size: 16
    <<: &glyphs
      bpp: 4
      glyphsets: [GF_Latin_Core, GF_Latin_Vietnamese, GF_Greek_Core]
      glyphs:
        - "µ²³½¼¾±←↑→↓′″\u2010\u2011\u202f"
        # Listed, as GF_Cyrillic_Core has two signs that these fonts lack.
        - АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯабвгдежзийклмнопрстуфхцчшщъыьэюя
        - ЀЁЂЃЄЅІЇЈЉЊЋЌЍЎЏѐёђѓєѕіїјљњћќѝўџҐґҒғҚқҢңҮүҰұҺһӘәӨө
  - id: kai_title_font
    file: ../fonts/DejaVuSansCondensed-Bold.ttf
    size: 17
    <<: *glyphs
  - id: kai_label_font
    file: ../fonts/DejaVuSansCondensed.ttf
    size: 13
    <<: *glyphs
