package URI::Octets::Command;

# The options, input and output of uri-octets. Private to the distribution.

use strict;
use warnings;

use URI::Octets::Command::Actions ();
use URI::Octets::Command::Text    qw(json visible);
use URI::Octets::XS               ();

our $VERSION = '0.001000';

my $BLOCK_SIZE = 65_536;

my $USAGE = <<'END';
Usage: uri-octets COMMAND [OPTIONS] [INPUT...]

Each input, or with none each line of standard input, gives one line.

Commands:
  normalize  a URI with A-labels, and with its other octets percent-encoded
  host       a host's A-label form, key, display form and check
  domain     the registrable domain of a host or URL
  query      the charset and the decoded pairs of a query or URL
  fix        a query, a URL or a line of a log, with its queries in UTF-8

Options:
  --json  --max-size BYTES  --help  --version
  normalize, host, domain:  --latin1
  host:        --allow CODES
  domain:      --no-private  --list FILE
  query, fix:  --language TAG  --charsets LABELS|any  --charset-param NAME
               --except NAMES  --only NAMES  --no-repair  --repair-all
               --percent-u  --character-references  --double-escapes
  query:       --separators '&;'
  fix:         --to LABEL

`perldoc uri-octets` has the details.
END

# Returns the exit status.
sub main {
    my @arguments = @_;
    binmode $_ for *STDIN, *STDOUT, *STDERR;
    utf8::is_utf8($_) and utf8::encode($_) for @arguments;

    my ($place) = grep { $arguments[$_] !~ /\A-/ } 0 .. $#arguments;
    my $name    = defined $place ? splice @arguments, $place, 1 : undef;
    my ( $action, %options );
    my $is_usable = eval {
        %options = _read_options( $name, \@arguments );
        $action  = URI::Octets::Command::Actions::prepare( $name, %options ) if !$options{help} && !$options{version};
        1;
    };
    return _complain( _reason($@), 'Try uri-octets --help.' ) && 2 if !$is_usable;

    my $failures = 0;
    if ( !$action ) {
        print $options{help} ? $USAGE : "uri-octets $VERSION\n";
    }
    else {
        my $answer = sub { $failures += _answer( $action, $options{json}, @_ ) };
        if (@arguments) { $answer->( 'argument', 1, \@arguments ) }
        else            { _each_block( $answer, $options{'max-size'} ) or return _complain("Cannot read: $!") }
    }
    return _complain("Cannot write: $!") if !close STDOUT;
    return $failures ? 1 : 0;
}

sub _read_options {
    my ( $name, $arguments ) = @_;
    my @known = URI::Octets::Command::Actions::options_of($name);
    my %options;
    if ( grep { /\A-/ } @{$arguments} ) {
        require Getopt::Long;
        local $SIG{__WARN__} = sub { die $_[0] };
        Getopt::Long::Configure(qw(no_auto_abbrev no_getopt_compat permute));
        Getopt::Long::GetOptionsFromArray( $arguments, \%options, qw(json max-size=i help|h version), @known );
    }
    $options{'max-size'} //= URI::Octets::XS::default_max_size();
    die "--max-size takes a positive number of bytes\n" if $options{'max-size'} < 1;
    return %options;
}

# Writes a line for each input, and returns how many failed. An undefined input was too long.
sub _answer {
    my ( $action, $as_json, $unit, $number, $inputs ) = @_;
    my $format = $as_json ? sub { json( $action->{record}->(@_) ) } : $action->{line};
    my $quick  = !$as_json && $action->{quick} || $format;
    my ( $output, $next, $failures ) = ( q{}, 0, 0 );

    # One eval for each run of good inputs costs less than one for each input.
    my $answer_rest = sub {
        for ( ; $next < @{$inputs} ; $next++ ) {    ## no critic (ProhibitCStyleForLoops)
            my $input = $inputs->[$next] // die "The line is over --max-size (too_long)\n";
            $output .= length $input ? ( $quick->($input) // $format->($input) ) . "\n" : "\n";
        }
        return 1;
    };
    until ( eval { $answer_rest->() } ) {
        $failures += _complain( "$unit " . ( $number + $next++ ) . ': ' . _reason($@) );
        $output .= "\n";
    }
    local $| = 1;
    print $output or _stop_writing();
    return $failures;
}

sub _stop_writing {

    # Where SIGPIPE is ignored, a reader that has had enough is still no fault.
    my $error = $!;
    require Errno;
    exit( $error == Errno::EPIPE() ? 0 : _complain("Cannot write: $error") );
}

# Hands on the lines of standard input as they come, without ever holding more of one than the limit.
sub _each_block {
    my ( $answer, $max_size ) = @_;
    my ( $pending, $is_too_long, $number ) = ( q{}, 0, 1 );
    while (1) {
        my $got = sysread STDIN, my ($block), $BLOCK_SIZE;
        return 0 if !defined $got;
        last     if !$got && !length $pending && !$is_too_long;

        $block =~ s/\r\n/\n/g;
        my @lines = split /\n/, $got ? $block : "\n", -1;
        my $rest  = pop @lines;
        if (@lines) {
            $lines[0] = $pending . $lines[0];
            $lines[0] =~ s/\A\xEF\xBB\xBF// if $number == 1;
            $lines[0] =~ s/\r\z//;
            if ( length($pending) + $got > $max_size ) {
                undef $_ for grep { length > $max_size } @lines;
            }
            undef $lines[0] if $is_too_long;
            $answer->( 'line', $number, \@lines );
            ( $pending, $is_too_long, $number ) = ( q{}, 0, $number + @lines );
        }
        last if !$got;
        $pending .= $rest;
        ( $pending, $is_too_long ) = ( q{}, 1 ) if length $pending > $max_size + length "\xEF\xBB\xBF\r";
    }
    return 1;
}

sub _reason {
    my ($error) = @_;
    return $error =~ s/\n\z//r if !ref $error;
    utf8::encode( my $message = $error->message );
    return "$message (${\ $error->code })";
}

sub _complain {
    my @lines = @_;
    print {*STDERR} 'uri-octets: ', map { visible($_) . "\n" } @lines;
    return 1;
}

1;
