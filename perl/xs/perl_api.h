/* Perl's own headers, and stand-ins for what some Perls or compilers lack. */

#ifndef URI_OCTETS_XS_PERL_API_H
#define URI_OCTETS_XS_PERL_API_H

#define PERL_NO_GET_CONTEXT
#include "EXTERN.h"
#include "perl.h"
#include "XSUB.h"

#ifndef G_LIST
#define G_LIST G_ARRAY
#endif

/* A native method takes some tens of nanoseconds, so even a few calls of helpers would show. */
#ifdef __GNUC__
#define HOT static inline __attribute__((always_inline))
#else
#define HOT static inline
#endif

#endif
