/*
 * A CGI program in C that has its request fixed before it reads it, and then prints the parameter q.
 * `fix_request` can go at the start of any CGI program's `main`.
 *
 *     cc search.c $(pkg-config --cflags --libs uri_octets) -o search.cgi
 */

#define _POSIX_C_SOURCE 200809L

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <uri_octets.h>

#define TEXT(literal) literal, sizeof literal - 1

extern char **environ;

static void fail(const char *status, const char *reason)
{
    fprintf(stderr, "search.cgi: %s\n", reason);
    printf("Status: %s\r\nContent-Type: text/plain\r\n\r\n%s\n", status, status);
    exit(EXIT_FAILURE);
}

static void check(uri_octets_status status)
{
    if (status != URI_OCTETS_OK)
        fail(status == URI_OCTETS_TOO_LONG ? "413 Content Too Large" : "500 Internal Server Error", uri_octets_last_error());
}

static void check_system(int has_succeeded)
{
    if (!has_succeeded)
        fail("500 Internal Server Error", strerror(errno));
}

static uri_octets_request *start_request(const uri_octets_request_options *options)
{
    uri_octets_request *request;
    uri_octets_pair *variables;
    size_t count = 0;
    while (environ[count])
        count++;
    check_system((variables = calloc(count + 1, sizeof *variables)) != NULL);
    for (size_t i = 0; i < count; i++) {
        const char *equals = strchr(environ[i], '=');
        if (equals)
            variables[i] = (uri_octets_pair){{environ[i], (size_t)(equals - environ[i])}, {equals + 1, strlen(equals + 1)}};
    }
    check(uri_octets_request_new(options, variables, count, 0, &request));
    free(variables);
    return request;
}

static void feed_body(uri_octets_request *request)
{
    static char block[65536];
    size_t wanted;
    while ((wanted = uri_octets_request_wanted(request))) {
        ssize_t got = read(STDIN_FILENO, block, wanted < sizeof block ? wanted : sizeof block);
        check_system(got >= 0 || errno == EINTR);
        if (got >= 0)
            check(uri_octets_request_feed(request, block, (size_t)got));
    }
}

static void apply(uri_octets_outcome *outcome)
{
    uri_octets_str warning = uri_octets_outcome_warning(outcome);
    uri_octets_pair variable;
    uri_octets_body body;
    for (size_t i = 0; uri_octets_outcome_variable(outcome, i, &variable); i++) {
        char *name = strndup(variable.name.ptr, variable.name.len);
        char *value = strndup(variable.value.ptr ? variable.value.ptr : "", variable.value.len);
        check_system(name && value && (variable.value.ptr ? setenv(name, value, 1) : unsetenv(name)) == 0);
        free(name);
        free(value);
    }
    check(uri_octets_outcome_body(outcome, URI_OCTETS_AS_FILE, &body));
    check_system(!body.was_read || dup2(body.descriptor, STDIN_FILENO) >= 0);
    if (warning.ptr)
        fprintf(stderr, "search.cgi: %.*s\n", (int)warning.len, warning.ptr);
}

/* Afterwards, the environment and the standard input hold UTF-8. */
static void fix_request(void)
{
    uri_octets_query_options *charsets;
    uri_octets_request_options *options;
    uri_octets_request *request;
    uri_octets_outcome *outcome;
    check(uri_octets_query_options_new(&charsets));
    check(uri_octets_query_options_add(charsets, TEXT("language"), TEXT("ja")));
    check(uri_octets_request_options_new(charsets, 0, &options));
    request = start_request(options);
    feed_body(request);
    check(uri_octets_request_finish(request, &outcome));
    apply(outcome);
    uri_octets_outcome_free(outcome);
    uri_octets_request_free(request);
    uri_octets_request_options_free(options);
    uri_octets_query_options_free(charsets);
}

/* From here on, this is a program that knows only UTF-8. */
int main(void)
{
    static char form[4096], text[sizeof form + 1];
    uri_octets_field fields[64];
    const char *query = form, *length;
    size_t len, text_len, count;

    fix_request();

    if ((length = getenv("CONTENT_LENGTH")) && (len = strtoul(length, NULL, 10))) {
        if (len > sizeof form)
            fail("413 Content Too Large", "The search is too long");
        len = fread(form, 1, len, stdin);
    }
    else
        len = (query = getenv("QUERY_STRING")) ? strlen(query) : 0;
    check(uri_octets_parse_query(query, len, 0, text, sizeof text, &text_len, fields, sizeof fields / sizeof *fields, &count));
    printf("Content-Type: text/plain; charset=UTF-8\r\nX-Content-Type-Options: nosniff\r\n\r\nYou searched for: ");
    for (size_t i = 0; i < count; i++)
        if (fields[i].name.len == 1 && text[fields[i].name.start] == 'q')
            fwrite(text + fields[i].value.start, 1, fields[i].value.len, stdout);
    putchar('\n');
    return EXIT_SUCCESS;
}
