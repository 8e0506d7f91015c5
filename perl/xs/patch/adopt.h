/* Puts wrappers on URI.pm's methods: those that are loaded, and each file's as it is compiled. */

static bool is_wrappable(pTHX_ GV *gv, const method *row)
{
    my_cxt_t *state = current_state(aTHX);
    CV *cv = GvCV(gv);
    if (CvISXSUB(cv) || !CvROOT(cv) || CvLVALUE(cv) || SvPOK(cv))
        return FALSE;
    /* In old releases, some methods that now pass a call on are second names of the method itself. */
    if (row->traits & (INERT | (state->native ? 0 : NATIVE_ONLY)))
        return !CvANON(cv) && CvGV(cv) != gv && GvSTASH(CvGV(cv)) == GvSTASH(gv);
    /* Anything else must be a public method, and not a function that the package imported. */
    return row->package || (isLOWER(GvNAME(gv)[0]) && (CvANON(cv) || GvSTASH(CvGV(cv)) == GvSTASH(gv)));
}

static void wrap(pTHX_ const char *package, GV *gv, const method *row)
{
    CV *original = GvCV(gv), *wrapper;
    bool is_own = is_stock(aTHX_ original, package) || is_stock(aTHX_ original, "URI::QueryParam");
    /* A method that another module has added is none of URI.pm's. URI::IRI makes its own at run time. */
    if (!is_own && !row->name && strNE(package, "URI::IRI"))
        return;
    GvCV_set(gv, NULL);
    wrapper = newXS(form("%s::%s", package, GvNAME(gv)), dispatch, __FILE__);
    setup_of(wrapper) = (row - methods) | (is_own ? 0 : IS_MONKEYPATCH) | (strEQ(package, "URI::IRI") ? IN_IRI : 0);
    sv_magicext((SV *)wrapper, (SV *)original, PERL_MAGIC_ext, &wrapper_magic, NULL, 0);
    SvREFCNT_dec(original);
    mro_method_changed_in(GvSTASH(gv));
}

static void adopt_package(pTHX_ const char *package)
{
    HV *stash = gv_stashpv(package, 0);
    HE *entry;
    if (!stash)
        return;
    hv_iterinit(stash);
    while ((entry = hv_iternext(stash))) {
        GV *gv = (GV *)HeVAL(entry);
        const method *row;
        if (SvROK((SV *)gv) && SvTYPE(SvRV((SV *)gv)) == SVt_PVCV)
            /* Perl may store a sub without its glob. */
            gv_init_pvn(gv, stash, HeKEY(entry), HeKLEN(entry), GV_ADDMULTI);
        if (isGV(gv) && GvCVu(gv) && is_wrappable(aTHX_ gv, row = method_for(package, GvNAME(gv))))
            wrap(aTHX_ package, gv, row);
    }
}

/* The package whose methods a file such as URI/mailto.pm defines, if those are to be patched. URI.pm
 * keeps the lower-case names for its schemes. URI::URL only passes calls on. */
static SV *package_in(pTHX_ const char *file)
{
    const size_t len = strlen(file);
    const char *name = file + sizeof "URI", *slash;
    SV *package;
    if (len < sizeof "URI/.pm" || strnNE(file, "URI/", 4) || strNE(file + len - 3, ".pm"))
        return NULL;
    if (strEQ(name, "QueryParam.pm"))
        return newSVpvs("URI::_query");
    if (strEQ(name, "_idna.pm") || strEQ(name, "_punycode.pm") || strEQ(name, "_segment.pm")
        || !(isLOWER(*name) || *name == '_' || strEQ(name, "IRI.pm") || strEQ(name, "Split.pm")
             || strEQ(name, "WithBase.pm")))
        return NULL;
    package = newSVpvs("URI::");
    for (; (slash = strchr(name, '/')); name = slash + 1)
        sv_catpvf(package, "%.*s::", (int)(slash - name), name);
    sv_catpvn(package, name, strlen(name) - 3);
    return package;
}

static void adopt_and_free(pTHX_ void *package)
{
    adopt_package(aTHX_ SvPVX((SV *)package));
    SvREFCNT_dec((SV *)package);
}

/* Perl calls this as it starts to compile a file. The scope that it is in ends with the compilation,
 * when the file's subs exist and none of its code has run. */
static void watch_compilation(pTHX_ OP *const op)
{
    const char *file = CopFILE(&PL_compiling), *found = NULL, *next;
    SV *package;
    notice_emptied_subs(aTHX);
    if (op->op_type != OP_REQUIRE || !file)
        return;
    for (next = file; (next = strstr(next, "URI/")); next++)
        if (next == file || next[-1] == '/')
            found = next;
    if (found && hv_exists(GvHVn(PL_incgv), found, strlen(found)) && (package = package_in(aTHX_ found)))
        SAVEDESTRUCTOR_X(adopt_and_free, package);
}

static void adopt_all(pTHX)
{
    static BHK hooks;
    HV *loaded = GvHVn(PL_incgv);
    HE *entry;
    adopt_package(aTHX_ "URI");
    hv_iterinit(loaded);
    while ((entry = hv_iternext(loaded))) {
        SV *package = package_in(aTHX_ SvPV_nolen(hv_iterkeysv(entry)));
        if (package)
            adopt_and_free(aTHX_ package);
    }
    BhkENTRY_set(&hooks, bhk_eval, watch_compilation);
    Perl_blockhook_register(aTHX_ &hooks);
}
