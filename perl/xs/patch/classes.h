/*
 * Which classes the native methods may serve.
 *
 * A native method does the work of the methods that URI.pm's would have called, so it must not run
 * for a class in which any of those is not URI.pm's own. The finding is kept as magic on the stash,
 * until Perl's own generation counters say that a method has changed.
 */

typedef struct {
    U32 generation;
    unsigned overridden; /* USES_ groups. */
    uri_pm_rules rules;
} class_profile;

static const MGVTBL profile_magic = {0};

static const struct {
    unsigned groups;
    const char *names;
} watched[] = {
    {USES_EVERYTHING, "uri_unescape (\"\" (bool (${} as_string"},
    {USES_CONSTRUCTOR, "implementor _init _uric_escape _fix_uric_escape_for_host_part _no_scheme_ok"},
    {USES_CONSTRUCTOR | USES_PARTS, "_host_escape"},
    {USES_PARTS, "scheme _scheme authority host port _port _check_path fragment clone canonical abs as_iri"},
    {USES_PATH, "path"},
    {USES_PARTS | USES_FORMS, "query"},
    {USES_FORMS, "query_form _is_array"},
};

/* The packages that the native methods follow, in the order in which a class must inherit them. */
static const struct {
    const char *package;
    uri_pm_family family;
} ancestors[] = {
    {"URI::http", URI_PM_FAMILY_HTTP}, {"URI::_server", URI_PM_FAMILY_SERVER}, {"URI::_generic", URI_PM_FAMILY_GENERIC},
    {"URI", URI_PM_FAMILY_OPAQUE},     {"URI::_query", URI_PM_FAMILY_OPAQUE},
};

/* What the package itself has under that name, not counting Perl's cache of inherited methods. */
static SV *own_entry(pTHX_ HV *stash, const char *name, size_t len)
{
    SV **entry = hv_fetch(stash, name, len, FALSE);
    return !entry ? NULL : isGV(*entry) ? (SV *)GvCVu((GV *)*entry) : *entry;
}

static bool is_stock_entry(pTHX_ SV *entry, const char *package)
{
    return entry && SvTYPE(entry) == SVt_PVCV && is_stock(aTHX_ (CV *)entry, package);
}

static unsigned overridden_in(pTHX_ HV *stash, const char *package, bool is_ancestor)
{
    unsigned overridden = 0;
    size_t i, len;
    for (i = 0; i < C_ARRAY_LENGTH(watched); i++) {
        const char *name;
        for (name = watched[i].names; *name; name += len + (name[len] == ' ')) {
            SV *entry = own_entry(aTHX_ stash, name, len = strcspn(name, " "));
            if ((is_ancestor && is_stock_entry(aTHX_ entry, package)) || is_stock_entry(aTHX_ entry, "URI::Escape"))
                trust(aTHX_ entry);
            else if (entry)
                overridden |= watched[i].groups;
        }
    }
    return overridden;
}

static bool is_stock_function(pTHX_ HV *stash, const char *name)
{
    const char *package = stash ? HvNAME(stash) : NULL;
    return package && is_stock_entry(aTHX_ own_entry(aTHX_ stash, name, strlen(name)), package);
}

/* Asks for the port only where one of URI.pm's scheme classes defines it, as a constant. */
static bool find_default_port(pTHX_ HV *stash, uint16_t *port)
{
    GV *gv = gv_fetchmeth_pv(stash, "default_port", -1, 0);
    const char *owner;
    SV *value;
    dSP;
    if (!gv)
        return TRUE;
    owner = HvNAME(GvSTASH(CvGV(GvCV(gv))));
    if (!owner || strnNE(owner, "URI::", 5) || !is_stock(aTHX_ GvCV(gv), owner))
        return FALSE;
    PUSHMARK(SP);
    mXPUSHs(newSVhek(HvNAME_HEK(stash)));
    PUTBACK;
    call_sv((SV *)GvCV(gv), G_SCALAR);
    value = *PL_stack_sp--;
    *port = SvIOK(value) ? SvIVX(value) : 0;
    return !SvOK(value) || (*port && *port == SvIVX(value));
}

static class_profile examine_class(pTHX_ const my_cxt_t *state, HV *stash)
{
    class_profile profile = {.rules = state->rules};
    AV *lineage = mro_get_linear_isa(stash);
    size_t next_ancestor = 0;
    bool is_uri = FALSE;
    SSize_t i;
    for (i = 0; i <= AvFILLp(lineage); i++) {
        const char *package = SvPV_nolen(AvARRAY(lineage)[i]);
        HV *parent = gv_stashsv(AvARRAY(lineage)[i], 0);
        size_t rank = 0;
        while (rank < C_ARRAY_LENGTH(ancestors) && strNE(package, ancestors[rank].package))
            rank++;
        if (rank < C_ARRAY_LENGTH(ancestors)) {
            if (rank < next_ancestor)
                profile.overridden = USES_EVERYTHING;
            if (ancestors[rank].family > profile.rules.family)
                profile.rules.family = ancestors[rank].family;
            next_ancestor = rank + 1;
        }
        if (strEQ(package, "URI::sip"))
            profile.overridden |= USES_CONSTRUCTOR;
        is_uri |= strEQ(package, "URI");
        if (parent)
            profile.overridden |= overridden_in(aTHX_ parent, package, rank < C_ARRAY_LENGTH(ancestors));
    }
    if (!is_uri || !is_stock_function(aTHX_ state->escape_stash, "escape_char"))
        profile.overridden = USES_EVERYTHING;
    if (!is_stock_function(aTHX_ gv_stashpvs("URI", 0), "new"))
        profile.overridden |= USES_CONSTRUCTOR;
    if (!(profile.overridden & USES_PARTS) && !find_default_port(aTHX_ stash, &profile.rules.default_port))
        profile.overridden |= USES_PARTS;
    return profile;
}

HOT U32 generation_of(pTHX_ const my_cxt_t *state, HV *stash)
{
    const struct mro_meta *meta = HvMROMETA(stash);
    return PL_sub_generation + meta->cache_gen + meta->pkg_gen + HvMROMETA(state->escape_stash)->pkg_gen;
}

static void renew_profile(pTHX_ const my_cxt_t *state, HV *stash)
{
    class_profile profile = examine_class(aTHX_ state, stash);
    profile.generation = generation_of(aTHX_ state, stash);
    sv_unmagicext((SV *)stash, PERL_MAGIC_ext, (MGVTBL *)&profile_magic);
    sv_magicext((SV *)stash, NULL, PERL_MAGIC_ext, &profile_magic, (const char *)&profile, sizeof profile);
}

/* Sets `*rules` if the class has URI.pm's own methods in the groups that the caller `uses`. */
HOT bool rules_for(pTHX_ call *c, HV *stash, unsigned uses, uri_pm_rules *rules)
{
    const MAGIC *magic = SvMAGIC(stash);
    while (magic && magic->mg_virtual != &profile_magic)
        magic = magic->mg_moremagic;
    if (LIKELY(magic != NULL)) {
        const class_profile *profile = (const class_profile *)magic->mg_ptr;
        if (LIKELY(profile->generation == generation_of(aTHX_ c->state, stash))) {
            *rules = profile->rules;
            rules->converts_hosts = c->coercing;
            return !(profile->overridden & uses);
        }
    }
    if (!HvNAME_HEK(stash))
        return FALSE;
    /* This runs Perl code, after which the caller's pointers are void. */
    renew_profile(aTHX_ c->state, stash);
    c->learned = TRUE;
    return FALSE;
}
