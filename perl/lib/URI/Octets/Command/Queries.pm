package URI::Octets::Command::Queries;

# Finds the queries in an input, which may be a query, a URL, or a line of a log.

use strict;
use warnings;

use Exporter qw(import);

our $VERSION   = '0.001000';
our @EXPORT_OK = qw(first_query replace_queries);

# A field of a log that could hold a query.
my $FIELD = qr/ (?<![^\s"]) ( [^\s"?=]*+ [?=] [^\s"]*+ ) /xa;

# A log of `name=value` fields starts as a query does, but has more of them after spaces.
sub _is_bare {
    my ($text) = @_;
    return
         $text !~ m{\A (?: / | [a-z][a-z0-9.+-]*:// )}xi
      && $text =~ /\A[^\s=?]*+(?:=|\z)/a
      && $text !~ /\s[\w.-]++=/a;
}

# What stands before the field's query, the query, and what follows. IIS logs a query without its URL.
sub _split_field {
    my ($field) = @_;
    my @parts = $field =~ /\A ([^?\#]*+[?]) ([^\#]*+) (.*)/xs;
    return @parts if @parts && ( $parts[0] !~ /=/ || $parts[0] =~ m{/} );
    return $field =~ /%(?:[89a-f]|u)/i && $field !~ /\#/ ? ( q{}, $field, q{} ) : ();
}

# Apache and nginx log a bare octet as \xHH.
sub _unlogged {
    my ($query) = @_;
    return $query =~ s/\\x(?=[[:xdigit:]]{2})/%/agr;
}

sub first_query {
    my ($text) = @_;
    ($text) = $text =~ /\A\s*+(.*\S)/as or return q{};
    return $text if _is_bare($text);

    # A URL as it was typed can hold spaces.
    return $1 if $text !~ /"/ && $text =~ /\A[^\s?\#]*+[?]([^\#]*)/a;
    while ( $text =~ /$FIELD/g ) {
        my ( undef, $query ) = _split_field("$1");
        return _unlogged($query) if defined $query;
    }
    return q{};
}

# The text with each query replaced by what `$fix` makes of it.
sub replace_queries {
    my ( $text, $fix ) = @_;

    # Most lines of a log have nothing that a fix could change.
    return $text if $text !~ /[%\\\e\x80-\xFF]/;
    return _is_bare($text) ? $fix->($text) : $text =~ s/$FIELD/_replace_in_field( "$1", $fix )/ger;
}

sub _replace_in_field {
    my ( $field, $fix ) = @_;
    my ( $before, $logged, $after ) = _split_field($field) or return $field;
    my $query = _unlogged($logged);
    my $fixed = $fix->($query);
    return $fixed eq $query ? $field : $before . $fixed . $after;
}

1;
