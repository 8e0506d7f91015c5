/* The private ABI for the patch. See src/ffi/uri_pm.rs. */

#ifndef URI_PM_H
#define URI_PM_H

/* Generated from src/ffi. To update: UPDATE_HEADERS=1 cargo test --test headers */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include "uri_octets.h"

/**
 * The result is `undef`.
 */
#define URI_PM_UNDEFINED -1

/**
 * The result is the first string, which has not been copied.
 */
#define URI_PM_UNCHANGED -2

/**
 * URI.pm's own code must answer.
 */
#define URI_PM_DECLINED -3

/**
 * A part of a URI that has a getter and a setter of its name.
 */
typedef enum uri_pm_part {
  URI_PM_PART_SCHEME,
  URI_PM_PART_AUTHORITY,
  URI_PM_PART_USERINFO,
  URI_PM_PART_HOST,
  URI_PM_PART_PORT,
  URI_PM_PART_HOST_PORT,
  URI_PM_PART_PATH,
  URI_PM_PART_PATH_QUERY,
  URI_PM_PART_QUERY,
  URI_PM_PART_FRAGMENT,
} uri_pm_part;

/**
 * The base class whose methods an object has.
 */
typedef enum uri_pm_family {
  /**
   * `URI` alone, as for `mailto:`.
   */
  URI_PM_FAMILY_OPAQUE,
  /**
   * `URI::_generic`.
   */
  URI_PM_FAMILY_GENERIC,
  /**
   * `URI::_server`.
   */
  URI_PM_FAMILY_SERVER,
  /**
   * `URI::sip`, a server scheme whose authority has no slashes before it.
   */
  URI_PM_FAMILY_SIP,
  /**
   * `URI::http`.
   */
  URI_PM_FAMILY_HTTP,
} uri_pm_family;

/**
 * An operation that gives a string, and the strings that it takes after the first.
 */
typedef enum uri_pm_making {
  /**
   * The constructor's escaping, after uri_pm_unwrap.
   */
  URI_PM_MAKING_NEW,
  URI_PM_MAKING_CANONICAL,
  /**
   * The base.
   */
  URI_PM_MAKING_ABS,
  /**
   * The segments.
   */
  URI_PM_MAKING_PATH_SEGMENTS,
  /**
   * The keywords.
   */
  URI_PM_MAKING_KEYWORDS,
  /**
   * The given and the default delimiter, then names and values.
   */
  URI_PM_MAKING_FORM,
  /**
   * The two delimiters, a name, then its values.
   */
  URI_PM_MAKING_PARAM,
  /**
   * As for the one before.
   */
  URI_PM_MAKING_PARAM_APPEND,
  /**
   * A-labels, where the string is an authority.
   */
  URI_PM_MAKING_CONVERT_AUTHORITY,
  /**
   * A-labels, where the string is a URI.
   */
  URI_PM_MAKING_CONVERT_HOST,
  /**
   * A-labels, where the string is a URI with a percent-encoded host.
   */
  URI_PM_MAKING_CONVERT_ESCAPED_HOST,
  /**
   * What `ihost` returns, where the string is a host.
   */
  URI_PM_MAKING_HOST_CHARACTERS,
  URI_PM_MAKING_IRI_CHARACTERS,
  URI_PM_MAKING_IRI_HOST,
} uri_pm_making;

/**
 * An operation that gives a list.
 */
typedef enum uri_pm_finding {
  URI_PM_FINDING_PATH_SEGMENTS,
  URI_PM_FINDING_KEYWORDS,
  URI_PM_FINDING_FORM,
  URI_PM_FINDING_PARAM_NAMES,
  /**
   * Takes the name.
   */
  URI_PM_FINDING_PARAM_VALUES,
  /**
   * As the one before, for the first value alone.
   */
  URI_PM_FINDING_FIRST_PARAM_VALUE,
} uri_pm_finding;

/**
 * Everything besides the string that a method's answer depends on.
 */
typedef struct uri_pm_rules {
  /**
   * The object's base class.
   */
  enum uri_pm_family family;
  /**
   * The scheme's port, or 0.
   */
  uint16_t default_port;
  /**
   * Square brackets are left bare everywhere, as before URI.pm 5.11.
   */
  bool bare_brackets;
  /**
   * A field without `=` has an undefined value, as since 5.19.
   */
  bool undefined_values;
  /**
   * `canonical` drops a port's leading zeros, as since 5.35.
   */
  bool trims_port_zeros;
  /**
   * `$URI::COERCE_OCTETS` is true. Otherwise a non-ASCII host is URI.pm's business.
   */
  bool converts_hosts;
  /**
   * `$URI::ABS_REMOTE_LEADING_DOTS` is true.
   */
  bool drops_leading_dots;
} uri_pm_rules;

/**
 * Narrows `*text` to what the constructor keeps of it. Returns the length of its scheme, or 0.
 */
size_t uri_pm_unwrap(uri_octets_str *text);

/**
 * A getter. Like the next two, it returns a negative constant, or the length that the result needs.
 */
ptrdiff_t uri_pm_get(enum uri_pm_part part,
                     const struct uri_pm_rules *rules,
                     uri_octets_str uri,
                     char *out,
                     size_t out_cap);

/**
 * A setter, which gives the object's new string.
 */
ptrdiff_t uri_pm_set(enum uri_pm_part part,
                     const struct uri_pm_rules *rules,
                     uri_octets_str uri,
                     uri_octets_str value,
                     char *out,
                     size_t out_cap);

/**
 * Any other operation that gives a string.
 */
ptrdiff_t uri_pm_make(enum uri_pm_making operation,
                      const struct uri_pm_rules *rules,
                      const uri_octets_str *strings,
                      size_t count,
                      char *out,
                      size_t out_cap);

/**
 * Returns URI_PM_DECLINED, or the number of items. Those that fit become spans of `out`, which is
 * as long as the URI. An undefined item starts at SIZE_MAX.
 */
ptrdiff_t uri_pm_find(enum uri_pm_finding operation,
                      const struct uri_pm_rules *rules,
                      uri_octets_str uri,
                      uri_octets_str name,
                      char *out,
                      uri_octets_span *spans,
                      size_t span_cap);

#endif  /* URI_PM_H */
