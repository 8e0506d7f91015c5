/*
 * Prints each argument as a URI, and its registrable domain.
 *
 *     cc domains.c $(pkg-config --cflags --libs uri_octets) -o domains
 *     ./domains 'https://www.日本語.jp/?q=字'
 */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uri_octets.h>

typedef uri_octets_status (*function)(const char *, size_t, uint32_t, char *, size_t, size_t *);

/* Asks for the size, then calls again with a buffer of just that size. */
static int print_result(function call, const char *input)
{
    size_t len;
    char *result = NULL;
    uri_octets_status status = call(input, strlen(input), 0, NULL, 0, &len);
    if (status == URI_OCTETS_BUFFER_TOO_SMALL) {
        result = malloc(len + 1);
        if (!result) {
            perror("domains");
            exit(EXIT_FAILURE);
        }
        status = call(input, strlen(input), 0, result, len + 1, &len);
    }
    if (status == URI_OCTETS_OK)
        puts(result);
    else
        fprintf(stderr, "%s (%s)\n", uri_octets_last_error(), uri_octets_strerror(status));
    free(result);
    return status == URI_OCTETS_OK;
}

int main(int argc, char **argv)
{
    int all_good = 1;
    for (int i = 1; i < argc; i++) {
        all_good &= print_result(uri_octets_normalize, argv[i]);
        all_good &= print_result(uri_octets_registrable_domain, argv[i]);
    }
    return all_good ? EXIT_SUCCESS : EXIT_FAILURE;
}
