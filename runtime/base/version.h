#ifndef VERSION_H
#define VERSION_H

#define KARELC_VERSION "0.1.0"

#endif
