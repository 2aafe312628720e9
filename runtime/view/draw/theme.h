/* Colours: dark on light, which survives a projector. Each meaning also has a shape or a word. */
#ifndef THEME_H
#define THEME_H

enum {
    INK = 0x1E293B,
    SOFT_INK = 0x5B6B82,
    FAINT = 0xB8C2D0,
    WHITE = 0xFFFFFF,
    BACKDROP = 0xE9EEF5,
    HOVER = 0xDBE7FD,
    BLUE = 0x2563EB,
    DEEP_BLUE = 0x173B8F,
    SKY = 0xD6ECFF,
    GREEN = 0x15803D,
    PALE_GREEN = 0xDCFCE7,
    RED = 0xD41F2C,
    PALE_RED = 0xFEE2E2,
    AMBER = 0xFBB016,
    BROWN = 0x8A4B08,
    PALE_AMBER = 0xFFF0B3,
    YELLOW = 0xFFDE3B,
    PURPLE = 0x7E22CE,
    TEAL = 0x0B7285,
    FLOOR = 0xFFFDF7,
    OTHER_FLOOR = 0xF6F2E7,
    SEAM = 0xE2DCCB,
    BRICK = 0x5C6B82,
    MORTAR = 0x3B475A,
};

#endif
