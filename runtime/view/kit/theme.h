/* Colours: dark on light, which survives a projector. Each meaning also has a shape or a word. */
#ifndef THEME_H
#define THEME_H

enum {
    INK = 0x1E293B,
    SOFT_INK = 0x5B6B82,
    FAINT = 0xB8C2D0,
    WHITE = 0xFFFFFF,
    BACKDROP = 0xE6EFFA,
    EDGE = 0xCBD8EA,
    NAVY = 0x1B3A7A,
    PALE_INK = 0xC5D6F5, /* on NAVY */
    PALE = 0xEEF3FA,
    HOVER = 0xDBE7FD,
    BLUE = 0x2563EB,
    DEEP_BLUE = 0x173B8F,
    SKY = 0xD6ECFF,
    GREEN = 0x15803D,
    GO_GREEN = 0x12873F,
    PALE_GREEN = 0xDCFCE7,
    RED = 0xD41F2C,
    PALE_RED = 0xFEE2E2,
    AMBER = 0xFBB016,
    BROWN = 0x8A4B08,
    PALE_AMBER = 0xFFF0B3,
    YELLOW = 0xFFDE3B,
    PURPLE = 0x7E22CE,
    LILAC = 0xA678D6,
    KAREL_BLUE = 0x4C97FF,
    ROBOTIN_ORANGE = 0xFF9233,
    PATH = 0xA5C6F5,
    LIT_PATH = 0xF0890F,
    TEAL = 0x0B7285,
    FLOOR = 0xFFFDF7,
    OTHER_FLOOR = 0xF6F2E7,
    SEAM = 0xE2DCCB,
    BRICK = 0x5C6B82,
    MORTAR = 0x3B475A,
};

#endif
