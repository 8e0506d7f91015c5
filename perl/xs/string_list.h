/* A growing list of strings, in the form that the C ABI takes. */

#ifndef URI_OCTETS_XS_STRING_LIST_H
#define URI_OCTETS_XS_STRING_LIST_H

#include "scalars.h"

/* A list of strings that starts on the C stack. */
typedef struct {
    uri_octets_str *items;
    size_t count, capacity, octets;
    uri_octets_str first[64];
} string_list;

HOT void start_list(string_list *list)
{
    list->items = list->first;
    list->count = list->octets = 0;
    list->capacity = C_ARRAY_LENGTH(list->first);
}

HOT void append_string(pTHX_ string_list *list, uri_octets_str string)
{
    if (UNLIKELY(list->count == list->capacity)) {
        list->capacity *= 4;
        list->items = (uri_octets_str *)memcpy(mortal_buffer(aTHX_ list->capacity, sizeof string), list->items,
                                               list->count * sizeof string);
    }
    list->items[list->count++] = string;
    list->octets += string.len + 1;
}

#endif
