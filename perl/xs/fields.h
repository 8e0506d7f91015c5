/* Returning the names and values of a query as a list. */

#ifndef URI_OCTETS_XS_FIELDS_H
#define URI_OCTETS_XS_FIELDS_H

#include "call_site.h"
#include "errors.h"
#include "fix_options.h"
#include "scalars.h"

static SV *field_part(pTHX_ const char *text, uri_octets_span span, bool is_text, bool tainted)
{
    SV *part = mortal_string(aTHX_ text + span.start, span.len);
    if (is_text)
        SvUTF8_on(part);
    return with_taint(aTHX_ part, tainted);
}

/* Puts the names and values of the query in ST(0) on the stack, and returns how many there are.
 * Without `settings` they stay octets. */
static I32 push_fields(pTHX_ I32 ax, uint32_t flags, const fix_settings *settings, bool tainted)
{
    uri_octets_str query = octets_of(aTHX_ ST(0));
    uri_octets_field first_fields[64], *fields = first_fields;
    char first_text[2048], *text = first_text;
    size_t text_room = sizeof first_text, field_room = C_ARRAY_LENGTH(first_fields), i;
    size_t len = settings ? 2 * query.len : query.len, count = query.len / 8;
    uri_octets_status status;
    SV **sp = PL_stack_base + ax - 1;
    do {
        if (len >= text_room)
            text = (char *)mortal_buffer(aTHX_ text_room = len + 1, 1);
        if (count > field_room)
            fields = (uri_octets_field *)mortal_buffer(aTHX_ field_room = count, sizeof *fields);
        status = settings ? uri_octets_decode_query(settings->options, query.ptr, query.len, flags, text, text_room,
                                                    &len, fields, field_room, &count)
                          : uri_octets_parse_query(query.ptr, query.len, flags, text, text_room, &len, fields,
                                                   field_room, &count);
    } while (status == URI_OCTETS_BUFFER_TOO_SMALL);
    croak_unless_ok(aTHX_ status);

    if (calling_context(aTHX) != G_LIST) {
        ST(0) = sv_2mortal(newSVuv(2 * count));
        return 1;
    }
    EXTEND(SP, (SSize_t)(2 * count));
    for (i = 0; i < count; i++) {
        PUSHs(field_part(aTHX_ text, fields[i].name, settings != NULL, tainted));
        PUSHs(field_part(aTHX_ text, fields[i].value, fields[i].is_text, tainted));
    }
    return 2 * count;
}

#endif
