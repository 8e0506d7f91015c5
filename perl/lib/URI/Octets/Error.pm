package URI::Octets::Error;

use strict;
use warnings;

use overload q{""} => \&_as_string, bool => sub { 1 }, fallback => 1;

our $VERSION = '0.001000';

sub throw {
    my ( $class, $code, $message ) = @_;
    my $level = 0;
    $level++ while ( caller $level ) =~ /\A (?: URI::Octets:: | Plack::Middleware::URIOctets\z )/x && caller $level + 1;
    my ( undef, $file, $line ) = caller $level;
    die bless { code => $code, message => $message, file => $file, line => $line }, $class;
}

sub code    { my ($self) = @_; return $self->{code} }
sub message { my ($self) = @_; return $self->{message} }

sub _as_string {
    my ($self) = @_;
    utf8::encode( my $message = $self->{message} );
    return "$message at $self->{file} line $self->{line}.\n";
}

1;

__END__

=head1 NAME

URI::Octets::Error - what the functions of URI::Octets die with

=head1 SYNOPSIS

  my $host = eval { check_host($input) };
  if ( ref $@ && $@->isa('URI::Octets::Error') ) {
      $errors{host} = $@->code eq 'empty' ? 'Required' : $@->message;
  }

=head1 METHODS

=head2 code

A word for programs to test. Each module lists its own under DIAGNOSTICS. Any
function can die with C<invalid_option>, for an unknown option or a value that
an option does not take, and with C<internal>, for a bug.

=head2 message

A sentence for people, as characters. It names the character, the label or the
parameter at fault. Controls and invisible characters are spelled out, but HTML
is not escaped.

=head2 Stringification

The message as UTF-8 octets, ready for a log, with the caller's file and line.

=head2 throw

  URI::Octets::Error->throw( $code, $message );

Dies with a new error.

=cut
