#include <karel.h>

#define SIDE 16

/* Las cuatro direcciones: 0 es este, 1 norte, 2 oeste y 3 sur. */
const int dx[4] = {1, 0, -1, 0};
const int dy[4] = {0, 1, 0, -1};

/* las casillas a las que Karel puede llegar */
bool is_free[SIDE][SIDE];

/* 0, 0 hasta encontrar la marca */
int mark_x = 0, mark_y = 0;

/* dónde está Karel y hacia dónde mira */
int x = 1, y = 1, heading = 0;

void face(int way)
{
    while (heading != way) {
        karel_turn_left();
        heading = (heading + 1) % 4;
    }
}

void move(int way)
{
    face(way);
    karel_step();
    x += dx[way];
    y += dy[way];
}

/* Visita todas las casillas alcanzables y vuelve. */
void explore(void)
{
    is_free[x][y] = true;
    if (karel_on_mark()) {
        mark_x = x;
        mark_y = y;
    }
    for (int way = 0; way < 4; way++) {
        if (!is_free[x + dx[way]][y + dy[way]]) {
            face(way);
            if (!karel_wall_ahead()) {
                move(way);
                explore();
                move((way + 2) % 4);
            }
        }
    }
}

void karel_main(void)
{
    explore();

    /* Calcula a qué distancia de la marca está cada casilla. */

    /* Camina hacia la marca, siempre a una casilla más cercana. */
}
