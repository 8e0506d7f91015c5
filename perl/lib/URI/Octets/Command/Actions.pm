package URI::Octets::Command::Actions;

# What each command of uri-octets makes of one input: a `line`, or a `record` of names and values.
# `quick` gives the line without a Perl sub in between, or undef to leave it to `line`.

use strict;
use warnings;

use URI::Octets::Command::Queries qw(first_query replace_queries);
use URI::Octets::Command::Text    qw(visible without_controls);
use URI::Octets::Host  qw(check_host domain_info host_for_display host_key host_of host_to_ascii registrable_domain);
use URI::Octets::Query qw(decode_query fix_query query_charset);
use URI::Octets::SuffixList ();

our $VERSION = '0.001000';

my @DECODING = qw(language=s@ charsets=s@ charset-param=s@ except=s@ only=s@ percent-u character-references
  double-escapes repair! repair-all);

my %COMMANDS = (
    normalize => [ \&_normalize, qw(latin1) ],
    host      => [ \&_host,      qw(latin1 allow=s@) ],
    domain    => [ \&_domain,    qw(latin1 private! list=s) ],
    query     => [ \&_query,     @DECODING, 'separators=s' ],
    fix       => [ \&_fix,       @DECODING, 'to=s' ],
);

sub _command {
    my ($name) = @_;
    return @{ $COMMANDS{$name} // die "There is no command \"$name\"\n" };
}

# The command's options, as Getopt::Long takes them.
sub options_of {
    my ($name) = @_;
    my ( undef, @options ) = defined $name ? _command($name) : ();
    return @options;
}

sub prepare {
    my ( $name, %given ) = @_;
    my ($prepare) = _command( $name // die "A command is needed\n" );
    $URI::COERCE_OCTETS = !$given{latin1};
    $given{repair} = 'all' if delete $given{'repair-all'} && ( $given{repair} // 1 );
    delete @given{qw(json max-size latin1)};
    return $prepare->(
        map {
            ( tr/-/_/r, ref $given{$_} ? [ map { split /\s*,\s*/ } @{ $given{$_} } ] : $given{$_} )
        } keys %given
    );
}

sub _octets {
    my ($text) = @_;
    utf8::encode($text) if utf8::is_utf8($text);
    return $text;
}

sub _normalize {
    my $latin1 = !$URI::COERCE_OCTETS;
    my $line   = $latin1 ? sub { URI::Octets::XS::normalize( $_[0], 1 ) } : \&URI::Octets::XS::normalize;
    return { line => $line, record => sub { ( uri => $line->(@_) ) } };
}

sub _host {
    my @options = @_;
    check_host( 'example.com', @options );
    my $fields = sub {
        my ($host) = @_;
        my @forms = ( host_to_ascii($host), host_key($host), _octets( host_for_display($host) ) );
        return ( @forms,
            eval { check_host( $host, @options ) } ? ( 'ok', undef ) : ( $@->code, _octets( $@->message ) ) );
    };
    my $described = sub {
        my @values = $fields->(@_);
        return map { $_ => shift @values } qw(ascii key display check message);
    };
    return { line => sub { join "\t", ( $fields->(@_) )[ 0 .. 3 ] }, record => $described };
}

sub _domain {
    my %options = @_;
    $options{list} = URI::Octets::SuffixList->from_file( $options{list} ) if defined $options{list};
    my @options   = %options;
    my $described = sub {
        my ($text) = @_;
        my $info = domain_info( $text, @options );

        # These die with the reason.
        check_host( host_of($text) ) if $info->{kind} eq 'invalid';
        return %{$info}{qw(kind host subdomain domain suffix section)};
    };
    return {
        quick => @options ? undef : \&registrable_domain,
        line  => sub {
            registrable_domain( $_[0], @options ) // do { $described->(@_); q{} }
        },
        record => $described
    };
}

sub _query {
    my @options = @_;
    decode_query( q{}, @options );
    my $decoded = sub {
        my $text    = first_query(@_);
        my @strings = map { _octets($_) } decode_query( $text, @options );
        return ( query_charset( $text, @options ), map { [ splice @strings, 0, 2 ] } 1 .. @strings / 2 );
    };
    my $line = sub {
        my ( $charset, @pairs ) = $decoded->(@_);
        return join "\t", $charset, map { visible("$_->[0]=$_->[1]") } @pairs;
    };
    return {
        line   => $line,
        record => sub { my ( $charset, @pairs ) = $decoded->(@_); ( charset => $charset, pairs => \@pairs ) }
    };
}

sub _fix {
    my @options = @_;
    fix_query( q{}, @options );
    my $fix   = sub { fix_query( $_[0], @options ) };
    my $fixed = sub { replace_queries( $_[0], $fix ) };
    return { line => sub { without_controls( $fixed->(@_) ) }, record => sub { ( fixed => $fixed->(@_) ) } };
}

1;
