#ifndef VERSION_H
#define VERSION_H

#define KARELC_VERSION "0.2.0"

#endif
