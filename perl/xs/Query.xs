MODULE = URI::Octets    PACKAGE = URI::Octets::Query

void
percent_encode(string, ...)
  ALIAS:
    percent_decode = 1
  CODE:
    bool tainted = settle(aTHX_ ax, items);
    uri_octets_str text = octets_of(aTHX_ ST(0));
    uint32_t component = 0, escapes = 0;
    I32 i;
    expect_pairs(aTHX_ ax, items, 1);
    for (i = 1; i < items; i += 2) {
        SV *value = ST(i + 1);
        if (is_word(aTHX_ ST(i), "component"))
            component = choose(aTHX_ value, components, "Unknown component");
        else if (!ix && is_word(aTHX_ ST(i), "keep_escapes"))
            escapes = SvTRUE(value) ? URI_OCTETS_KEEP_ESCAPES : 0;
        else
            refuse(aTHX_ "Unknown option", ST(i));
    }
    ST(0) = ix ? transformed(aTHX_ uri_octets_percent_decode, text, component & URI_OCTETS_FORM, text.len + SLACK, tainted)
               : transformed(aTHX_ uri_octets_percent_encode, text, component | escapes, 3 * text.len + SLACK, tainted);
    XSRETURN(1);

void
parse_query(query, ...)
  CODE:
    bool tainted = settle(aTHX_ ax, items);
    uint32_t flags = 0;
    I32 i;
    expect_pairs(aTHX_ ax, items, 1);
    for (i = 1; i < items; i += 2) {
        if (!is_word(aTHX_ ST(i), "separators"))
            refuse(aTHX_ "Unknown option", ST(i));
        flags = separator_flags(aTHX_ ST(i + 1));
    }
    XSRETURN(push_fields(aTHX_ ax, flags, NULL, tainted));

void
build_query(...)
  CODE:
    bool tainted = settle(aTHX_ ax, items);
    uri_octets_status status;
    string_list pairs;
    result out;
    gather_pairs(aTHX_ ax, items, 0, FALSE, &pairs);
    out = start_result(aTHX_ 3 * pairs.octets + SLACK);
    status = uri_octets_build_query(PAIRS(pairs), 0, INTO(out));
    EXTEND(SP, 1);
    ST(0) = finish(aTHX_ out, status, tainted);
    XSRETURN(1);

void
query_with(query, ...)
  CODE:
    bool tainted = settle(aTHX_ ax, items);
    uri_octets_str query = octets_of(aTHX_ ST(0));
    uri_octets_status status;
    string_list changes;
    result out;
    gather_pairs(aTHX_ ax, items, 1, TRUE, &changes);
    out = start_result(aTHX_ query.len + 3 * changes.octets + SLACK);
    status = uri_octets_query_with(query.ptr, query.len, PAIRS(changes), 0, INTO(out));
    ST(0) = finish(aTHX_ out, status, tainted);
    XSRETURN(1);

void
decode_query(query, ...)
  CODE:
    bool tainted = settle(aTHX_ ax, items);
    decoding settings = read_decoding(aTHX_ ax, items);
    XSRETURN(push_fields(aTHX_ ax, settings.flags, &settings, tainted));

void
fix_query(query, ...)
  ALIAS:
    repair_mojibake = 1
    query_charset = 2
  CODE:
    static uri_octets_status (*const functions[])(const uri_octets_query_options *, const char *, size_t, uint32_t,
                                                  char *, size_t, size_t *) = {
        uri_octets_fix_query, uri_octets_fix_value, uri_octets_query_charset,
    };
    bool tainted = settle(aTHX_ ax, items);
    decoding settings = read_decoding(aTHX_ ax, items);
    uri_octets_str text = octets_of(aTHX_ ST(0));
    result out = start_result(aTHX_ (ix == 2 ? 0 : 3 * text.len) + SLACK);
    uri_octets_status status;
    do
        status = functions[ix](settings.options, text.ptr, text.len, settings.flags, INTO(out));
    while (grew(aTHX_ &out, status));
    ST(0) = status == URI_OCTETS_UNDECODABLE ? &PL_sv_undef : finish(aTHX_ out, status, tainted);
    XSRETURN(1);

MODULE = URI::Octets    PACKAGE = URI::Octets::XS

void
normalize(uri, latin1 = 0)
  CODE:
    bool tainted = settle(aTHX_ ax, items);
    uri_octets_str uri = octets_of(aTHX_ ST(0));
    uint32_t flags = items > 1 && SvTRUE(ST(1)) ? URI_OCTETS_LATIN1 : 0;
    ST(0) = transformed(aTHX_ uri_octets_normalize, uri, flags, 3 * uri.len + SLACK, tainted);
    XSRETURN(1);

UV
default_max_size()
  CODE:
    RETVAL = URI_OCTETS_DEFAULT_MAX_SIZE;
  OUTPUT:
    RETVAL
