package URI::Octets::Types;

use strict;
use warnings;

use Type::Library -base;
use Types::Standard   qw(Str);
use URI::Octets::Host qw(check_host);

our $VERSION = '0.001000';

# The A-label form, or undef and the reason.
sub _checked {
    my ($value) = @_;
    local $@ = undef;
    my $host = eval { check_host($value) };
    return ( $host, $@ );
}

sub _complaint {
    my ($value) = @_;
    return 'A host name must be a string' if !Str->check($value);
    my ( $host, $error ) = _checked($value);
    return defined $host ? qq{The host must be written as "$host"} : $error->message;
}

__PACKAGE__->add_type(
    name       => 'Hostname',
    parent     => Str,
    constraint => sub { my ($host) = _checked($_); defined $host && $host eq $_ },
    message    => sub { _complaint($_) },
)->coercion->add_type_coercions( Str, sub { my ($host) = _checked($_); $host // $_ } )->freeze;

1;

__END__

=encoding UTF-8

=head1 NAME

URI::Octets::Types - a Type::Tiny type for host names

=head1 SYNOPSIS

  use Moo;
  use URI::Octets::Types qw(Hostname);

  has host => ( is => 'ro', isa => Hostname, coerce => 1 );

=head1 DESCRIPTION

This module needs L<Type::Tiny>, which the rest of the distribution does not.

=head2 Hostname

A name that C<check_host> in L<URI::Octets::Host> accepts, in the A-label form
that it returns. The coercion gives that form for any way of writing the name,
so C<Bücher.de> becomes C<xn--bcher-kva.de>. A name that is not accepted is left
as it is, and the type's message then gives C<check_host>'s reason.

=cut
