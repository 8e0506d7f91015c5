package URI::Octets::CGI::TiedBody;

# A fixed body in place of FCGI.pm's tied input, which it imitates. Private to the distribution.

use strict;
use warnings;

our $VERSION = '0.001000';

# The body is a handle, or the octets themselves.
sub TIEHANDLE {
    my ( $class, $body ) = @_;
    return bless { body => $body }, $class;
}

sub kept { my ($self) = @_; return $self->{kept} //= [] }

sub _handle {
    my ($self) = @_;
    return $self->{body} if ref $self->{body};
    open my $handle, '<:raw', \( my $octets = $self->{body} ) or die "Cannot open the form: $!\n";    ## no critic (RequireBriefOpen)
    seek $handle, 0, 2 if $self->{is_read};
    return $self->{body} = $handle;
}

sub READ {    ## no critic (RequireArgUnpacking)
    my ( $self, undef, $length, $offset ) = @_;

    # A form is usually read whole, and then needs no handle.
    return length( $_[1] = $self->{body} )
      if !$offset && !ref $self->{body} && $length >= length $self->{body} && !$self->{is_read}++;
    return read $self->_handle, $_[1], $length, $offset // 0;
}

sub READLINE { my ($self) = @_; return readline $self->_handle }
sub GETC     { my ($self) = @_; return getc $self->_handle }
sub EOF      { my ($self) = @_; return eof $self->_handle }
sub TELL     { my ($self) = @_; return tell $self->_handle }
sub SEEK     { my ( $self, $position, $whence ) = @_; return seek $self->_handle, $position, $whence }
sub CLOSE    { my ($self) = @_; return close $self->_handle }
sub FILENO   { return -1 }
sub BINMODE  { return 1 }

1;
