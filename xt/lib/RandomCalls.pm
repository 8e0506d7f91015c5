package RandomCalls;

# Makes seeded calls to every method of URI.pm, and prints all that each one did. Two processes with
# one seed make the same calls, whether or not URI.pm is patched.

use strict;
use warnings;

use B            ();
use File::Find   qw(find);
use List::Util   qw(first);
use Scalar::Util qw(blessed refaddr reftype tainted);
use URI          ();
use mro          ();

my @TEXT = (
    qw(a B z 0 1 80 443 080 x-y example.org EXAMPLE.com www to is_ %41 %7e %e4 %C3%A9 %2F %2e %25 %5B %5d %3A %40 % %z),
    qw(: / // ? @ & = + ; . .. ../ ./ [ ] ::1 [::1] $ ! * ' ~ " < > \\ ^ ` { | }),
    '#',
    ',',
    '(',
    q{ },
    "\t",
    "\n",
    "\0",
    "\xC3\xA9",
    "\xE5\xAD\x97",
    "\xF0\x9F\x98\x80",
    "\xC2\xA0",
    "\xE3\x80\x80",
    "\xC2\x85",
    "\xE9",
    "\x95\x5C",
);
my @HOSTS = (
    ('example.org') x 4,
    qw(EXAMPLE.org a_b.example 192.0.2.1 [::1] [::A] %41b.example a..b 0),
    q{}, "\xE6\x97\xA5\xE6\x9C\xAC.jp", 'r%C3%A9.example', 'xn--bcher-kva.example'
);
my @PORTS            = ( (q{}) x 6, qw(: :80 :443 :080 :8080 :08080 :0 :00 :99999999999999999999) );
my @SEGMENTS         = ( qw(a b c . .. .. x.html a;p=1 %2e %7Euser a:b), q{} );
my %TAKES_CONTAINERS = map { $_ => 1 } qw(query_form query_keywords query_param query_param_append query_form_hash
  path_segments path_components options keywords);
my @COMMON = qw(scheme authority userinfo host port host_port path path_query path_segments fragment query query_form
  query_keywords query_param query_param_append query_param_delete query_form_hash abs abs canonical canonical eq clone);

my ( $state, $flagging, $taint, @schemes, @corpus, %methods );

sub below { my ($limit) = @_; $state = $state * 48_271 % 2_147_483_647; return $state % $limit }
sub one_of { my @choices = @_; return $choices[ below( scalar @choices ) ] }

sub some {
    my ( $most, $make ) = @_;
    return map { $make->() } 1 .. below( $most + 1 );
}

sub text {
    return join q{}, some( 4, sub { one_of(@TEXT) } );
}
sub word { return below(3) ? one_of( qw(a b q to), "\xC3\xA9", "\xE5\xAD\x97", 'a b' ) : text() }

sub path {
    return join '/', some( 5, sub { below(8) ? one_of(@SEGMENTS) : text() } );
}

sub query {
    return join one_of( ('&') x 3, ';', '+' ), some( 4, sub { word() . ( below(5) ? '=' . word() : q{} ) } );
}

sub authority {
    return
        ( below(5)  ? q{}            : word() . one_of( '@', ':pw@' ) )
      . ( below(12) ? one_of(@HOSTS) : text() )
      . one_of(@PORTS);
}
sub scheme { return below(3) ? one_of( qw(http https) x 3, qw(HTTP ftp) ) : one_of(@schemes) }

sub relative {
    return one_of( q{}, q{}, '/' ) . path() . ( below(2) ? q{} : '?' . query() ) . ( below(4) ? q{} : '#' . text() );
}

sub uri_text {
    my $kind = below(20);
    return one_of(@corpus)                           if $kind < 3;
    return text() . text()                           if $kind < 5;
    return relative()                                if $kind < 8;
    return '//' . authority() . '/' . relative()     if $kind < 9;
    return scheme() . ':' . authority() . relative() if $kind < 11;
    my $uri = scheme() . '://' . authority() . one_of( '/', '/', q{} ) . ( below(5) ? relative() : q{} );
    return $kind < 19 ? $uri : sprintf one_of( '<%s>', '<URL:%s>', '"%s"', " %s\r\n", "<%s>\n", '<"%s ">' ), $uri;
}

# The octets as they are passed: perhaps as characters, tainted, or inside an object.
sub dress {
    my ( $octets, $may_wrap ) = @_;
    my ( $flag, $soil, $wrap ) = ( below(2), !below(4), !below(12) );
    return $octets         if !defined $octets;
    utf8::upgrade($octets) if $flag && $flagging && utf8::decode($octets);
    $octets .= $taint      if $soil;
    return $wrap && $may_wrap && $flagging eq 'objects' ? bless \$octets, 'RandomCalls::Text' : $octets;
}

{

    package RandomCalls::Text;    ## no critic (ProhibitMultiplePackages)
    use overload q{""} => sub { ${ $_[0] } }, fallback => 1;
}

sub value {
    my $kind = below(16);
    return $kind == 0 ? undef : $kind == 1 ? below(100) : dress( word(), 1 );
}

sub form_value {
    return value() if below(5);
    my $array = [ some( 3, \&value ) ];
    return below(10) ? $array : bless $array, 'RandomCalls::Array';
}

sub container_arguments {
    my ($method)  = @_;
    my $kind      = below(6);
    my @delimiter = some( 1, sub { dress( one_of( ';', '&', q{}, '0', "\xC3\xA9" ) ) } );
    return map { below(6) ? dress( word() ) : [ dress( word() ), some( 2, \&value ) ] } 0 .. below(3)
      if $method =~ /^path/;
    return dress( word(), 1 ), some( 2, \&form_value ) if $method =~ /^query_param/;
    return $kind ? some( 3, \&value ) : [ some( 3, \&value ) ] if $method =~ /keywords/;
    my @pairs = some( 3, sub { ( value(), form_value() ) } );
    return ( \@pairs, @delimiter ) if $kind == 0;
    return ( @pairs,  @delimiter ) if $kind > 1;

    # The order of a hash's keys shows unless URI.pm sorts them.
    my $is_sorted = $method eq 'query_form' && URI->VERSION ne '1.60';
    my @keys      = $is_sorted ? grep { below(2) } ( 'a', 'B', "\xC3\xA9", "\xE5\xAD\x97", "\xF0" ) : word();
    return ( { map { dress($_) => form_value() } @keys }, $is_sorted ? @delimiter : () );
}

sub base {
    my $text = dress( uri_text() );
    return below(2) ? $text : eval { URI->new($text) };
}

sub arguments_for {
    my ($method) = @_;
    return below(20) ? base() : ()      if $method =~ /\A(?:abs|rel|eq|base)\z/;
    return                              if !below(3);
    return container_arguments($method) if $TAKES_CONTAINERS{$method};
    my %typical = (
        scheme     => \&scheme,
        authority  => \&authority,
        host_port  => \&authority,
        query      => \&query,
        path       => \&path,
        path_query => \&relative,
        host       => sub { one_of(@HOSTS) . one_of(@PORTS) },
        port       => sub { one_of( 80, 443, '8080', '080', q{} ) },
    );
    return $typical{$method} && below(4) ? dress( $typical{$method}->(), 1 ) : ( value(), some( 3, \&value ) );
}

sub methods_of {
    my ($class) = @_;
    no strict 'refs';    ## no critic (ProhibitNoStrict)
    my %names;
    for my $package ( grep { /\AURI/ } @{ mro::get_linear_isa($class) } ) {
        $names{$_} = 1 for grep { /\A[a-z]/ && defined &{"${package}::$_"} } keys %{"${package}::"};
    }

    # These are functions, print, change URI.pm itself, or ask the network for this host's name.
    delete @names{
        qw(implementor import strict print_on url can blessed carp croak confess uri_unescape uri_split uri_join
          os_class decode_base64 encode_base64 file dir local_path unix_path dos_path mac_path vms_path new new_abs)
    };
    return [ sort keys %names ];
}

sub describe {
    my ($value) = @_;
    return 'undef' if !defined $value;
    my $type = reftype($value) // q{};
    return ref($value) . '[' . join( ',', map { describe($_) } @{$value} ) . ']' if $type eq 'ARRAY';
    return '{' . join( ',', map { ( describe($_), describe( $value->{$_} ) ) } sort keys %{$value} ) . '}'
      if $type eq 'HASH';
    return ref($value) . '(' . describe( ${$value} ) . ')' if $type eq 'SCALAR';
    my $marks = ( utf8::is_utf8($value) ? 'U' : q{} ) . ( tainted($value) ? 'T' : q{} );
    $marks .= 'N' if $value && !( B::svref_2object( \$value )->FLAGS & B::SVp_POK );
    return $marks . q{"} . ( $value =~ s/([^ -~])/sprintf '\\x{%X}', ord $1/ger ) . q{"};
}

# A constructor, or a method and its invocant.
sub choose_call {
    my $kind = below(40);
    return ( 'URI', 'new', dress( uri_text(), 1 ), some( 1, sub { below(2) ? base() : dress( scheme() ) } ) )
      if $kind < 4;
    return ( 'URI',       'new_abs',              dress( below(3) ? relative() : uri_text(), 1 ), base() ) if $kind < 8;
    return ( 'URI::file', 'new',                  dress( relative(), 1 ), one_of(qw(unix win32 mac)) )     if $kind < 9;
    return ( scheme(),    \&URI::Split::uri_join, map { dress( $_->(), 1 ) } \&authority, \&path, \&query, \&text )
      if $kind < 10;

    my $text = dress( uri_text() );
    my $uri =
      eval { $kind < 12 ? URI::URL->new( $text, 'http://example.org/a/b' ) : URI->new($text) } // URI->new('http:');
    my $names  = $methods{ ref $uri } //= methods_of( ref $uri );
    my $method = one_of( @{ below(2) ? $names : \@COMMON } );
    return ( $uri, $method, arguments_for($method) );
}

# Whether rule 2 or 3, and not rule 1, governs what the call did with that value.
sub involves_foreign_host {
    my ($value) = @_;
    return grep { involves_foreign_host($_) } @{$value} if ( reftype($value) // q{} ) eq 'ARRAY';
    return if !defined $value || ( ref $value && reftype $value ne 'SCALAR' );
    my $text          = ref $value ? ${$value} : $value;
    my $may_be_server = !blessed $value || $value->isa('URI::_server') || $text =~ m{\A//};
    return $may_be_server
      && $text =~
      m{ (?: \A[^/]*// | \Asips?: ) [^/?\#]*? (?: xn-- | %[89a-f] | [^\0-\x7F] ) [^/?\#\@]* (?: [/?\#;] | \z ) }xi
      || $text =~ m{\A[^/]*//[^/?\#]*xn--}
      || $text =~ /\Asips?:[^;?]*(?:xn--|%[89a-f])/i;
}

sub report_call {
    my @warnings;
    local $SIG{__WARN__} = sub { push @warnings, @_ };
    my ( $invocant, $method, @arguments ) = choose_call();
    @warnings = ();
    my $context = one_of(qw(list scalar void));
    local $^W                                = !below(4);
    local $URI::ABS_ALLOW_RELATIVE_SCHEME    = !below(6);
    local $URI::ABS_REMOTE_LEADING_DOTS      = !below(4);
    local $URI::DEFAULT_QUERY_FORM_DELIMITER = dress( one_of( (undef) x 4, ';' ) );

    my $name    = ref $method ? 'uri_join' : $method;
    my $call    = describe($invocant) . "->$name" . describe( \@arguments );
    my $before  = describe( \@arguments ) =~ s/N"/"/gr;
    my $foreign = involves_foreign_host( [ $invocant, @arguments ] );
    my @results;
    my $lived = eval {
        if    ( $context eq 'list' )   { @results = $invocant->$method(@arguments) }
        elsif ( $context eq 'scalar' ) { $results[0] = $invocant->$method(@arguments) }
        else                           { $invocant->$method(@arguments) }
        1;
    };
    push @warnings, "died: $@"              if !$lived;
    push @warnings, 'changed its arguments' if describe( \@arguments ) =~ s/N"/"/gr ne $before;
    push @warnings, 'returned itself' if ref $invocant && first { ref && refaddr $_ == refaddr $invocant } @results;
    $foreign ||=
         involves_foreign_host( [ $invocant, @results ] )
      || $name eq 'ihost'
      || ( $name eq 'as_iri' && $call =~ /%[89a-f]|\\x/i );

    if ( $] < 5.026 ) { s/(?<=RandomCalls[.]pm line )\d+//g for @warnings }
    utf8::encode($_) for grep { utf8::is_utf8($_) } @warnings;
    my $outcome = describe( [ \@results, $invocant ] ) . describe( join q{}, @warnings ) =~ s/\AT//r;
    print join( "\t", $foreign ? 'host' : 'octets', "$name in $context", $outcome =~ s/0x[0-9a-f]{6,}/0x/gir, $call ),
      "\n";
    return;
}

sub load_every_class {
    my $root = $INC{'URI.pm'} =~ s/URI[.]pm\z//r;
    my @files;
    find( { no_chdir => 1, wanted => sub { push @files, m{\A\Q$root\E(URI/[a-z0-9]+[.]pm)\z} } }, "${root}URI" );
    @files = grep {
        eval { require $_ }
    } sort @files;
    @schemes = ( 'other', 'urn:oid', 'x-long-scheme', map { m{/(\w+)} } @files );
    require URI::Split;
    require URI::URL;
    require URI::QueryParam;
    return;
}

# $flagging is 0 for octets only, 'strings' for some flagged strings, and 'objects' for objects too.
sub main {
    ( $state, my $count, $flagging, my $corpus ) = map { /(.*)/s } @ARGV;
    $taint = substr $ARGV[0], 0, 0;
    open my $file, '<', $corpus or die "Cannot read $corpus: $!\n";
    @corpus = map { /(.+)/ } <$file>;
    close $file;
    load_every_class();
    report_call() for 1 .. $count;
    return;
}

1;
