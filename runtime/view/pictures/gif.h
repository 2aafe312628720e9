/* An animated GIF, written frame by frame. */
#ifndef KARELC_GIF_H
#define KARELC_GIF_H

#include "runtime/view/draw/canvas.h"

#include <stdio.h>

typedef struct {
    struct GifFileType *file;
    Canvas shown; /* what a viewer has on screen after the frames so far */
} Gif;

Gif gif_open(FILE *out, int width, int height);
void gif_add_frame(Gif *gif, const Canvas *frame, int hundredths);
void gif_close(Gif *gif);

#endif
