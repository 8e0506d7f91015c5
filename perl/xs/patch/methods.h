/* What the patch knows of URI.pm's methods. The first row that fits counts, and the last fits all. */

#define SERVER .family = URI_PM_FAMILY_SERVER
#define PART(name) .native = native_part, .part = URI_PM_PART_##name
#define OWN_PART(name) .native = native_own_part, .part = URI_PM_PART_##name

static const method methods[] = {
    {"URI", "new", OBJECT_SECOND, .native = native_new},
    {"URI", "new_abs", OBJECT_SECOND, .native = native_new_abs},
    {"URI", "clone", NATIVE_ONLY, .native = native_clone},
    {"URI", "eq", NO_INVOCANT | OBJECT_FIRST, .native = native_eq},
    {"URI", "canonical", .native = native_canonical},
    {"URI", "scheme", PART(SCHEME)},
    {"URI", "fragment", OWN_PART(FRAGMENT)},
    {"URI", "as_iri", RULE_ANSWERS, .native = native_as_iri, .rule = rule_as_iri},
    {"URI", "implementor", INTERNAL, .rule = track_implementor},
    {"URI", "path", .traits = INERT},
    {"URI", "abs", .traits = INERT},
    {"URI", "rel", .traits = INERT},

    {"URI::_generic", "abs", OBJECT_FIRST, .native = native_abs},
    {"URI::_generic", "authority", OWN_PART(AUTHORITY), .rule = rule_authority},
    {"URI::_generic", "path", OWN_PART(PATH)},
    {"URI::_generic", "path_query", OWN_PART(PATH_QUERY)},
    {"URI::_generic", "path_segments", SEGMENTS, .native = native_path_segments},

    {"URI::_query", "query", OWN_PART(QUERY)},
    {"URI::_query", "equery", .traits = INERT},
    {"URI::_query", "query_form", FORM_VALUES | SORTED_HASH, .native = native_query_form},
    {"URI::_query", "query_keywords", FORM_VALUES, .native = native_query_keywords},
    {"URI::_query", "query_param", FORM_VALUES, .native = native_query_param},
    {"URI::_query", "query_param_append", FORM_VALUES, .native = native_query_param_append},
    {"URI::_query", "query_param_delete", FORM_VALUES, .native = native_query_param_delete},
    {"URI::_query", "query_form_hash", FORM_VALUES | SOLE_HASH, .native = native_query_form_hash},

    {"URI::_server", "userinfo", PART(USERINFO), SERVER},
    {"URI::_server", "host", PART(HOST), SERVER},
    {"URI::_server", "port", PART(PORT), SERVER},
    {"URI::_server", "host_port", PART(HOST_PORT), SERVER},
    {"URI::_server", "canonical", .native = native_canonical, .rule = rule_canonical, SERVER},
    {"URI::_server", "ihost", CHARACTERS | RULE_ANSWERS, .rule = rule_ihost},
    {"URI::_server", "as_iri", RULE_ANSWERS, .native = native_as_iri, .rule = rule_server_as_iri},
    {"URI::_server", "_host_escape", INTERNAL, .rule = rule_host_escape},
    {"URI::_server", "_uric_escape", INTERNAL, .rule = rule_uric_escape},
    {"URI::http", "canonical", .native = native_canonical, .family = URI_PM_FAMILY_HTTP},

    {"URI::sip", "authority", .rule = rule_authority},
    {"URI::sip", "path", .traits = INERT},
    {"URI::sip", "path_query", .traits = INERT},
    {"URI::sip", "path_segments", .traits = INERT},
    {"URI::sip", "query_keywords", .traits = INERT},
    {"URI::sip", "abs", .traits = INERT},
    {"URI::sip", "rel", .traits = INERT},
    {"URI::ftp", "path", .traits = INERT},
    {"URI::mailto", "headers", .traits = FORM_VALUES},
    {"URI::irc", "options", .traits = FORM_VALUES},
    {"URI::geo", "new", .traits = OBJECTS},
    {"URI::otpauth", "new", .traits = 0},
    {"URI::Split", "uri_join", .traits = NO_INVOCANT},
    {"URI::Split", "uri_split", .traits = INERT},
    {"URI::WithBase", "base", .traits = OBJECT_FIRST},
    {"URI::IRI", "AUTOLOAD", .traits = AUTOLOADER},

    {NULL, "new", .traits = OBJECT_SECOND},
    {NULL, "new_abs", .traits = OBJECT_SECOND},
    {NULL, "abs", .traits = OBJECT_FIRST},
    {NULL, "rel", .traits = OBJECT_FIRST},
    {NULL, "eq", .traits = OBJECT_FIRST},
    {NULL, "path_segments", .traits = SEGMENTS},
    {NULL, "query_form", .traits = FORM_VALUES},
    {NULL, "query_keywords", .traits = FORM_VALUES},
    {NULL, "query_param", .traits = FORM_VALUES},
    {NULL, "query_param_append", .traits = FORM_VALUES},
    {NULL, "query_form_hash", .traits = FORM_VALUES},
    {NULL, "as_string", .traits = INERT},
    {NULL, "can", .traits = INERT},
    {NULL, "clone", .traits = INERT},
    {NULL, "default_port", .traits = INERT},
    {NULL, "encrypt_mode", .traits = INERT},
    {NULL, "has_recognized_scheme", .traits = INERT},
    {NULL, "import", .traits = INERT},
    {NULL, "secure", .traits = INERT},
    {NULL, NULL, .traits = UNKNOWN_METHOD},
};

static const method *method_for(const char *package, const char *name)
{
    const method *row = methods;
    while (row->name && (strNE(row->name, name) || (row->package && strNE(row->package, package))))
        row++;
    return row;
}
