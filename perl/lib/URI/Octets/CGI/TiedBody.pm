package URI::Octets::CGI::TiedBody;

# A fixed body in place of FCGI.pm's tied input, which it imitates. Private to the distribution.

use strict;
use warnings;

our $VERSION = '0.001000';

sub TIEHANDLE {
    my ( $class, $body ) = @_;
    return bless { body => $body, kept => [] }, $class;
}

sub kept { my ($self) = @_; return $self->{kept} }

sub READ {    ## no critic (RequireArgUnpacking)
    my ( $self, undef, $length, $offset ) = @_;
    return read $self->{body}, $_[1], $length, $offset // 0;
}

sub READLINE { my ($self) = @_; return readline $self->{body} }
sub GETC     { my ($self) = @_; return getc $self->{body} }
sub EOF      { my ($self) = @_; return eof $self->{body} }
sub TELL     { my ($self) = @_; return tell $self->{body} }
sub SEEK     { my ( $self, $position, $whence ) = @_; return seek $self->{body}, $position, $whence }
sub CLOSE    { my ($self) = @_; return close $self->{body} }
sub FILENO   { return -1 }
sub BINMODE  { return 1 }

1;
