/* The private ABI for requests. See src/ffi/request.rs. */

#ifndef URI_REQUEST_H
#define URI_REQUEST_H

/* Generated from src/ffi. To update: UPDATE_HEADERS=1 cargo test --test headers */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include "uri_octets.h"

/**
 * The parts of a request that bear on a fix. A NULL string is an empty one.
 */
typedef struct uri_request_parts {
  /**
   * The query string, as it was sent.
   */
  uri_octets_str query;
  /**
   * The body, if it is a form.
   */
  uri_octets_str form;
  /**
   * The charset in the body's type.
   */
  uri_octets_str form_charset;
  /**
   * The value of the Authorization header.
   */
  uri_octets_str authorization;
  /**
   * The names of all headers, separated by spaces.
   */
  uri_octets_str header_names;
} uri_request_parts;

/**
 * Fixes a query of the request, or its form if the pointer of `query` is NULL.
 */
uri_octets_status uri_request_fix(const uri_octets_query_options *options,
                                  const struct uri_request_parts *request,
                                  uri_octets_str query,
                                  uint32_t flags,
                                  char *out,
                                  size_t out_cap,
                                  size_t *out_len);

#endif  /* URI_REQUEST_H */
