/* An animated GIF, written frame by frame. */
#ifndef KARELC_GIF_H
#define KARELC_GIF_H

#include "runtime/view/kit/kit.h"

typedef struct Gif Gif;

Gif *gif_open(Stream *out, int width, int height);
void gif_add_frame(Gif *gif, const Canvas *frame, int hundredths);
void gif_close(Gif *gif);

#endif
