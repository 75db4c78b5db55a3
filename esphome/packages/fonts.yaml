# The face's fonts. The including file sets the substitution kai_fonts to their folder.

font:
  - id: kai_text_font
    file: ${kai_fonts}/DejaVuSansCondensed.ttf
    size: 16
    <<: &glyphs
      bpp: 4
      glyphsets: [GF_Latin_Core]
      glyphs: ["µ²³½¼¾±←↑→↓\u2011\u202f"]
  - id: kai_title_font
    file: ${kai_fonts}/DejaVuSansCondensed-Bold.ttf
    size: 17
    <<: *glyphs
  - id: kai_label_font
    file: ${kai_fonts}/DejaVuSansCondensed.ttf
    size: 13
    <<: *glyphs
