"""Common given names, with their gender and their short forms.

A name that is as often a surname, a place or a name of the other sex is left out.
"""

from inquit.english.names import gendered

GIVEN = gendered(
    """abbie abby abigail ada adah addie adela adelaide adele adelia adelina adeline adella adriana adrienne agatha
    aggie aggy agnes agnese aileen aimee aisha akiko alberta albertine alethea alexandra alexandrina alice alicia
    alison alix allie alma almira althea alvina alyssa amabel amalia amanda amara amelia amelie amina amira amy
    anastasia andrea angela angelica angelina angeline angelique anita anjali ann anna annabel annabella annabelle
    anne anneliese annette annie annis anthea antoinette antonia anya anyuta arabella araminta ariadne arlene asha
    ashleigh astrid audrey augusta aurelia avdotya avis ayesha babette babs barbara beata beatrice beatrix becky
    belinda bella belle berenice bernadette bernice berta bertha berthe beryl bess bessie bessy beth bethia betsey
    betsy bette bettina betty beulah bianca biddy blanca blanche bonnie brenda brianna bridget brigid brigitte
    britney britta caitlin camilla candace carla carlotta carmela carmen carol caroline carolyn carrie cassandra
    cassie cassy caterina catharine catherina catherine cathleen cathy catriona cecile cecilia cecily celeste
    celestine celia celine charity charlotte charmian chelsey cheryl chiyo chloe chrissie christabel christiana
    christina christine cicely cindy cissie cissy claire clara clarice clarinda clarissa claudia claudine clemence
    clementina clementine cleo clotilde colette colleen concepcion concetta connie constance constantia consuelo
    cora coralie cordelia corinna corinne cornelia cynthia dagmar daisy damaris danielle daphne darya dasha debbie
    debby deborah debra deepa delia della delphine denise desiree diana diane dina dinah dollie dolly dolores dora
    dorcas doreen dorinda doris dorothea dorothee dorothy dottie drusilla dulcie dunya dunyasha edie edith edna
    edwina effie eileen ekaterina elaine eleanor eleanora eleanore elena eleonora eleonore elfrida elfride elinor
    elinore elisa elisabeth elise eliza elizabeth elizaveta ella ellen ellie ellinor eloise elsa elsie elspeth
    elvira emeline emilia emilie emily emma emmeline emmie emmy enid erica erika erin ernestine esme esmeralda
    estella estelle esther ethel ethelberta etta ettie eudora eugenia eugenie eulalie eunice euphemia euphrasie
    eustacia eva evangeline eve evelina eveline evie fannie fanny farida fatima fatma faye felicia felicite felicity
    fiona flo flora florence florrie flossie frances francesca francine francoise freda frederica frederika frieda
    gabriela gabriella gabrielle gail gemma genevieve georgette georgiana georgina geraldine gerda germaine gertie
    gertrude gerty gilberte gillian gina ginevra ginny giovanna gisela giselle giulia gladys glenda gloria grace
    greta gretchen gretel griselda grizel grushenka gudrun gwen gwendolen gwendolin gwendoline gwendolyn hagar
    hailey hallie hanna hannah harriet harriett harriot harriott haruko hattie hatty hazel heather hedda hedwig
    heidi helen helena helene helga heloise henrietta henriette hephzibah hepzibah hermine hermione hester hettie
    hetty hilda hildegard hildegarde honora honoria hortense hortensia huldah ida ilse imogen imogene indira ines
    inez inga ingeborg ingrid irene irina iris irma isabel isabella isadora isobel isolde ivy izzy jacqueline jane
    janet janey janice janie jean jeanette jeanie jeanne jeannette jeannie jemima jenna jennie jennifer jenny
    jerusha jess jessamine jessica jessie jessy jill jinny joan joanna joanne johanna josepha josephine josie joyce
    juana juanita judith judy julia juliana julianna julie julienne juliet juliette justina justine kaitlyn kamala
    karen karin kate katelyn katerina katharine katherine kathleen kathryn kathy katia katie katinka katrin katrina
    katy katya kayla keiko keziah kimberly kirsten kirsty kittie kitty klara kristen kristin laila lakshmi lara
    laura laure lauren lauretta laurette lavinia layla leah leela leila lena lenore leonie leonora leontine lesbia
    letitia lettice lettie letty libby lida lilian lilias lilla lillian lillie lilly lily lina linda lisa lisbeth
    lise lisette liz liza lizaveta lizzie lizzy lois lola lolita lorna lorraine lotte lottie lotty louisa louise
    lucetta lucia lucie lucile lucilla lucille lucinda lucretia lucrezia lucy luella luisa lulu lydia lyubov mabel
    mabelle maddalena madeleine madeline madelon madge mae magda magdalen magdalena magdalene maggie maisie malvina
    mamie mandy manon manuela marcella marcia marfa margaret margarete margaretta margarita margery margherita
    margie margot marguerite maria marian mariana marianna marianne marie marietta mariette marilla marilyn marina
    marion marjorie marjory marta martha marthe mary marya maryam maryann masha mathilda mathilde matilda matryona
    mattie matty maud maude maura maureen mavis maxine may meera meg megan mehitable melanie melinda melissa
    mercedes mia michele michelle mildred milicent millicent millie milly mimi mina minna minnie mirabel miranda
    miriam moira moll mollie molly mona monica monique muriel myra myrtle nadezhda nadia nadine nadira nadya nan
    nance nancy nanette nannie naomi nastasia nastasya nastenka nastya natalia natalie natalya natasha nathalie nell
    nellie nelly nessie netta nettie nicole nicolette nikki nina ninette ninon noemi nora norah noreen norma octavia
    odette olenka olga olive olivia olympe ophelia ottilie paige pam pamela pansy patience patricia patsy patty
    paula paulina pauline pearl peg peggy pelageya penelope persis petra petronella philippa phillis phoebe phyllis
    pilar polly portia praskovya priscilla prissy priya prudence prue pulcheria queenie rachael rachel radha ramona
    rebecca rebekah regina rena renee rhoda rhona rita roberta rosa rosalba rosalia rosalie rosalind rosaline
    rosamond rosamund rosanna rosario rose roseanna rosemary rosetta rosette rosie rosina rosine rosita rowena
    roxana roxanne roxy ruby ruth ruthie sabina sabine sadie sakura sal sally salma salome samantha sandra sara
    sarah selina selma seraphina serena sharon sheila sibyl sibylla sigrid simone sita sofia sofya sonia sonya
    sophia sophie sophronia sophy stella stephanie sue sukey susan susanna susannah susanne susie susy suzanne
    suzette suzy sybil sylvia sylvie tabitha tamar tamara tamsin tanya tatiana tatyana teresa tess tessa tessie thea
    thekla thelma theodora theodosia theresa therese thomasin thomasina thora thyra tibby tiffany tilda tillie tilly
    tina trina trixie trudy ulrica ulrika una ursula valentina valeria valerie vanessa varenka varvara varya vera
    verena veronica veronique vicky victoria viola violet violetta virginia virginie vivien vivienne wanda wendy
    wilhelmina wilma winifred winnie winny xenia yasmin yelena yoko yolande yvette yvonne zahra zainab zeinab zelda
    zelie zenobia zillah zina zinaida zoe zora zoë zuleika""",
    """aaron abdul abdullah abe abel abijah abner abraham absalom achille adam adolf adolph adolphe adolphus adrian
    afanasy ahmad ahmed aidan akira al alain alan alaric alasdair alastair albert alberto albrecht alec aleck
    alejandro aleksey alessandro alexander alexandr alexandre alexei alexey alf alfie alfonso alfred alfredo
    algernon algy ali alick alistair allan alonzo aloysius alphonse alvin alyosha amasa ambrose amir amos anatole
    anders andre andreas andrei andres andrew andrey andy angelo angus anil anselm anthony antoine anton antonio
    antony archibald archie aristide arjun arkady armand arne arnold artemus arthur arturo asa aubrey auguste
    augustin augustus axel balthazar baptiste barnabas barnaby barney barry bart bartholomew bartle basil bastien
    ben benedict benito benjamin benjy bennie benny beppo bernard bernardo bernie bert bertie bertram bertrand bill
    billy bjorn bob bobby boris brendan brett brian bruce bruno bryan burt caleb carl carlo carlos casimir caspar
    cecil cedric cesar cesare charles charley charlie christoph christophe christopher chuck clarence claud claude
    claudio claudius clem clement clifford clint clive clyde cody colin conrad constantine cornelius cosimo cosmo
    crispin curt cuthbert cyprian cyril cyrus damian damon dan daniel danny darius darren dave david davie davy
    denis dennis denny derek dermot derrick desmond dick dickie dicky diego dietrich dimitri dirk dmitri dmitry
    domingo dominic donal donald doug dougal duncan dunstan dustin dwight dylan eben ebenezer ed eddie eddy edgar
    edmond edmund edouard eduard eduardo edward edwin egbert eli elias elie elihu elijah elisha elmer emanuel emil
    emile emilio emmanuel enoch enos enrico enrique ephraim erasmus erastus eric erich erik ernest ernie ernst erwin
    esau esteban ethan ethelbert etienne eugene eustace evan everard ewan ezekiel ezra fabian fabio farid federico
    fedor fedya felipe felix ferdinand fergus fernand fernando filippo florian francesco francis francisco franco
    francois frank franz fred freddie freddy frederic frederick frederik friedrich fritz fyodor gabriel gary gaspar
    gaspard gaston gavin gavrila geoff geoffrey georg george georges gerald gerard gerhard giacomo gian gianni
    gideon gil gilbert giles gino giorgio giovanni giulio giuseppe glenn godfrey gonzalo gottfried greg gregor
    gregory grigory guido guillaume gunnar gus gustaf gustav gustave gustavus guy hal hamid hamish hank hans harald
    harold haroun harry hasan hassan hector heinrich helmut henri henrik henry herbert hercule herman hermann
    hezekiah hilaire hippolyte hiram hiroshi horace horatio hosea hubert hugh hughie hugo humphrey humphry hussein
    iain ian ibrahim ichabod ignace ignatius igor ike ilya immanuel ira isaac isaiah isidore ismail ivan ivor jabez
    jack jacob jacques jaime jake jakob jamal james jamie jared jason jasper javier jed jedediah jeff jeffery
    jeffrey jem jemmy jens jeremiah jeremy jerome jerry jesse jethro jim jimmie jimmy joab joachim joao jock joe
    joel joey johan johann johannes john johnnie johnny jon jonah jonas jonathan jorge jose josef joseph josh joshua
    josiah josias juan jud jude jules julian julien julio julius justin kamal karim karl kaspar keith ken kenji
    kenneth kevin khalid klaus knut kofi kolya konrad konstantin kostya krishna kurt kwame kyle lancelot larry lars
    launcelot laurence laurent lawrence lazar lem lemuel len lennie lenny leo leon leonard leonardo leonid leopold
    leroy lester lev levi lew lewis liam lionel lorenzo lothar louis luc lucian lucien lucius ludovic ludwig luigi
    luis luke luther lysander mahmoud mahomet makar malachi malcolm manfred manuel marc marcel marco marcus mario
    marius mark marmaduke martin marty marvin mateo mathew mathias mathieu matt matteo matthew matthias maurice
    mauricio max maxim maxime maximilian mehmet melchior melvin micah michael michel mick mickey micky miguel mihail
    mike mikhail miles milo misha mitch mitya mohamed mohammed mordecai moritz moses muhammad mustafa myles nahum
    nat nate nathan nathanael nathaniel ned neddy nehemiah neil neville nicholas nick nicky nicol nicolai nicolas
    nicolo niels nigel nikita nikolai nikolay nils noah norbert obadiah obed octavius olaf ole oliver olivier ollie
    omar orlando orson orville osbert oscar osip oskar osman oswald otho otis otto owen pablo paco paddy pancho
    paolo pascal pasquale patrick paul pavel pedro peleg pepe perceval percival percy peregrine pete peter petya
    phil philibert philip philipp philippe phillip phineas piero pierre piers piet pietro porfiry pyotr quentin
    rafael raffaele rahim raj rajesh ralph ramon randal randolph raoul raphael rashid raul ravi ray raymond reggie
    reginald reuben rex ricardo richard ricky rob robbie robert roberto robin roderick rodion rodney rodolphe
    rodrigo roger roland rolf rollo ron ronald ronnie rory roy rudolf rudolph rufus rupert salvatore sam sammy
    samuel sancho sanjay saul seamus sean sebastian selim semyon septimus serge sergei sergey sergius seth shane
    shawn sid sidney siegfried sigismund sigmund silas silvester silvio simeon simon sol solomon stan stanislas
    stanislaus stefan stefano stepan stephen steve steven stevie suleiman sven sylvester takeshi tariq ted teddy
    terence thad thaddeus theo theobald theodore theophile theophilus thomas thorvald tim timmy timothy titus tobias
    toby tom tomas tommaso tommie tommy tony trevor tristram ulrich uriah valentin vanya vasili vasily vassily vasya
    vernon vic vicente victor vikram viktor vincent vincenzo vittorio vladimir volodya waldo wally walt walter
    werner wilbur wilfred wilfrid wilhelm will willem william willie willy wolfgang xavier yakov yegor yevgeny yuri
    yusuf yves zach zachariah zachary zack zeb zebulon zeke zephaniah""",
)

NO_PET_FORMS = ("mary", "lucy", "emily", "henry")  # though they end as pet forms do
# Short forms that are not simply a name's first letters, with or without -y or -ie.
_SHORT_FORMS = """abigail: abby nabby nab; abraham: abe bram; adelaide adeline adela: addie della; adelheid: heidi
agatha agnes: aggie aggy nessie; aglaya: glasha; agrafena: grusha grushenka; albert herbert: bert bertie
alexander: alec alick sandy aleck ellick sawney; alexander alexandr alexandra: sasha shura; alexandra: sashenka
alexey alexei aleksey: alyosha; alfred: alf alfie fred; algernon: algy; alice alison: allie elsie; amanda: mandy
amelia emily emma: emmy milly; anastasia nastasya: nastya nastenka; andrew: andy; andrey andrei: andryusha
ann anne anna: nan nancy annie; anna: anya anyuta annushka; anne: nanette ninon; anthony: tony; anthony antony: tony
antoinette antonia: netta nettie toni; antonio: tonio; archibald: archie baldie; arkady: arkasha; arthur: art artie
augustus: gus gussie; augustus gustavus gustave: gus; avdotya evdokia: dunya dounia dunyasha; barbara: babs
barnabas bernard: barney; bartholomew: bart; beatrice beatrix: bee trix trixie; benjamin: benjy
bertram cuthbert egbert ethelbert gilbert hubert: bert bertie; boris: borya; bridget: biddy; caroline: carry carrie
cassandra: cassie cassy; catherine katherine katharine kathleen: kate kitty katie katy cathy kit
cecilia: cissy sissy; cecily cicely: cissy cissie; charles: charley charlie chuck; charlotte: lottie lotty
christina christine christiana: chrissie kirsty tina; christopher: kit kester; clementina: tina; concepcion: concha
constance: connie; cordelia: delia; cornelia: nell nellie; cornelius: con neil; daniel: dan'l danny
darya: dasha dashenka; david: davy dave; deborah: debby; dmitri dmitry: mitya mitka mitri; dolores: lola
dorothy dorothea: dolly dot dodo dora dottie; douglas: doug; duncan: dunk; dunstan: dunsey; ebenezer: eben
edgar edmund edward edwin: ed eddie eddy; edith: edie; edward edmund edwin: ned neddy ted teddy
ekaterina katerina yekaterina: katya katia; eleanor eleanora leonora honora: nora norah
eleanor elinor ellen helen helena: nell nelly nellie ellie; elena yelena: lena; elijah: lige
elisabeth: liesl liesel; elizabeth: bess bessy bessie beth betsy betsey betty lizzy lizzie liz lisa liza libby elsie
elizabeth elisabeth: bet bette eliza elspeth lisbeth lise tibby; emmeline: emmy; enrique: quique; esther: essie
eugene: gene; eugenia eugenie: jenny; euphemia: effie eppie; evangeline evelina evelyn: eva eve evie; ezekiel: zeke
florence: flo flossie florrie; frances: fanny; frances francesca: fan fannie; francesco: cecco; francis: frank
francis franklin: frank; francisco: paco pancho; franziska: franzi; frederic frederick wilfred wilfrid: fred freddy
frederick friedrich: fritz; fyodor: fedya; fyodor fedor: fedka; gabriel: gabe; gavril gavrila: ganya gania
geoffrey: jeff; george: geordie; georgiana georgina: georgie; gerald gerard: jerry; gertrude: gerty trudy trude
giovanni: gianni vanni; giuseppe: beppo peppino beppe; gregory: greg; grigory grigori: grisha; guadalupe: lupe
hannah: nan annie; harriet harriett: hattie; harriet henrietta hester esther: hetty hatty etta; heinrich: heinz
helen helena magdalena: lena; henrietta: etty; henry: hank; henry harold: harry hal; hephzibah hepzibah: eppie hepsy
hezekiah: kiah; howard: howie; ignacio: nacho; ilya: ilyusha; isaac: ike; isabel isabella isobel: izzy tibby
isabella isabel arabella: bella belle bell; ivan: vanya vanka vanichka vanyusha; jacob: jake
james: jim jimmy jem jemmy jamie jas jimmie; jane: jenny janet; jane jean janet: jeanie jennie jessie jinny
jefferson jeffrey: jeff; jemima: mima mimie; jeremiah jeremy: jerry; joanna johanna: jo; johann johannes: hans
john: jack johnny jock jacky johnnie jno; jonathan: jon jack; jose: pepe; josefa: pepa pepita; joseph: joe joey
josephine: jo josie; josiah: joe si; judith: judy; katerina ekaterina: katenka katinka katyusha
katharina: kathe kathchen; konstantin: kostya; laurence lawrence: larry laurie lal; lavinia: vinnie; lemuel: lem
leonard: len lennie; letitia: letty; lev: lyova; lewis louis: lou; lizaveta elizaveta: liza; louisa: loo
louisa louise: lou lulu; lydia: liddy; lyubov: lyuba; madeleine: madelon; madeline madeleine magdalen: maddy madge
magdalen: maudlin; manuel: manolo; margaret: maggie meg peggy peg madge margery daisy
margaret marguerite: greta maisie margot marge margie mag meta rita; margarete: gretchen; maria marya: masha manya
marjorie margery: madge; martha: patty matty mattie patsy; mary: molly polly mamie
mary maria: moll mollie minnie may poll; marya maria: marusya mashenka
matilda: tilly tilda matty maud mattie tillie; matthew: mat matt; mehitable: hetty hitty; melissa: missy
michael: mike mick micky mickey; mikhail mihail: misha mishka; mildred millicent milicent: milly millie
montague: monty; nadezhda nadyezhda: nadya; nancy: nance; natalya natalia: natasha; nathaniel nathan: nat nate
nicholas: nick nicky; nikolay nikolai: kolya nikolka; nikolay nikolai nicolai: colia nikolenka; obadiah: obed
olga: olya olenka; oliver: noll ollie; oswald: ozzie; patricia: pat patsy patty; patrick: paddy pat
pavel: pasha pavlusha pavlik; pelageya praskovya: polya; penelope: pen penny; peregrine: perry; peter: pete
philip: pip phil; philippa: pippa; polina: polenka; priscilla: prissy cilla; prudence: prue
pyotr: petenka petinka petka; pyotr peter: petya petrusha; randolph: randy; raymond: ray; rebecca: becky
reginald: reggie rex; richard: dick dicky rick dickon dickie; robert: bob bobby robin bobbie bobs rab rob robbie
roderick rodney: rod roddy; rodion: rodya; roger: hodge; ronald: ron
rosalie rosalind rosamond rosamund rosemary: rose rosie rosy; rowena: rena; rudolph rudolf: rudy; samuel: sam'l
sarah: sally sal; sarah sara: sadie sallie; semyon: senya; sergey sergei: seryozha; sofya sofia sophia: sonya sonia
solomon: sol; stepan: styopa stiva; stephen: steve; stephen steven: steve stevie; susan: sukey sue susy susie
susan susanna susannah suzanne: sue sukey susie susy suzy; tatyana tatiana: tanya; terence: terry
teresa theresa: tess tessa tessie; thaddeus: tad; theodora dorothea: thea; theodore: teddy; theresa: tess
thomas: tom tommy tam tommie; thomasin thomasina: tamsin; tobias: toby; varvara: varya varenka
vassily vasily vasili: vasya vasichka vaska; veronica: vera; victoria: vicky; virginia: ginny jinny
vladimir: volodya voldemar vova; walter: wat wally walt; wilhelm: willi; wilhelmina: mina minnie minna billie
william: bill billy billie liam will willie willy wull; winifred: winnie; yakov: yasha; yegor: yegorushka
yevgeny evgeny yevgenia: zhenya; yuri: yura; zachariah zachary: zack; zinaida: zina"""
SHORT_FOR = frozenset(
    (short, full)
    for entry in _SHORT_FORMS.replace("\n", ";").split(";")
    for full in entry.split(":")[0].split()
    for short in entry.split(":")[1].split()
)
