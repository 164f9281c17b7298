"""Lists in the shapes that school systems export and teachers paste. All people are made up."""

import csv
import io

import pytest

from tests.support.rosters import names_in, reading, workbook_of

CLASS = ["Jörg Müller", "Zoë Abel", "Bo Li"]

EXPORTS = {
    "WebUntis": """name\tlongName\tforeName\tgender\tbirthDate\tklasse.name\taddress.email
MüllerJör\tMüller\tJörg\tm\t01.02.2012\t8a\t
AbelZoë\tAbel\tZoë\tf\t02.03.2012\t8a\t
LiBo\tLi\tBo\tm\t03.04.2012\t8a\t""",
    "WebUntis absences": """Langname\tVorname\tID\tKlasse\tBeginndatum\tAbwesenheitsgrund
Müller\tJörg\t11\t8a\t01.09.26\tkrank
Abel\tZoë\t12\t8a\t01.09.26\tArzt
Müller\tJörg\t11\t8a\t08.09.26\tkrank
Li\tBo\t13\t8a\t09.09.26\t""",
    "Canvas": """Student,ID,SIS Login ID,Section,Quiz (7),Final Score
,,,,Manual Posting,
    Points Possible,,,,10.00,(read only)
"Müller, Jörg",1,jm,CS 8a,9,90
"Abel, Zoë",2,za,CS 8a,,
"Li, Bo",3,bl,CS 8a,4,40
"Student, Test",9,0a1b,CS 8a,,""",
    "Canvas, in German": """Student;ID;SIS Login ID;Section;Quiz (7)
Mögliche Punkte;;;;10
Müller, Jörg;1;jm;8a;9
Abel, Zoë;2;za;8a;
Li, Bo;3;bl;8a;4
Teststudent;9;0a1b;8a;""",
    "Canvas, split names": """LastName,FirstName,ID,Section
Points Possible,,,
Müller,Jörg,1,8a
Abel,Zoë,2,8a
Li,Bo,3,8a
Student,Test,9,8a""",
    "Google Classroom": """Last Name,First Name,Email Address,Maze,Quiz
Date,,,3-Feb-2026,9-Feb-2026
Points,,,100,20
Class average,,,80,11
Müller,Jörg,j@x.example,90,12
Abel,Zoë,z@x.example,70,10
Li,Bo,b@x.example,,""",
    "Google Classroom, in Sheets": """Computing 8a,,,3 Feb,9 Feb
,,,Maze,Quiz
OPEN CLASSROOM,,,100,20
,,,,
Class average,,,80,11
Müller,Jörg,j@x.example,90,12
Abel,Zoë,z@x.example,70,10
Li,Bo,b@x.example,,""",
    "Google Workspace": """First Name [Required],Last Name [Required],Email Address [Required],\
Password [Required],Status [READ ONLY]
Jörg,Müller,j@x.example,****,Active
Zoë,Abel,z@x.example,****,Active
Al,Gone,a@x.example,****,Suspended
Bo,Li,b@x.example,****,Active""",
    "Teams, events": """Full Name\tUser Action\tTimestamp
Jörg Müller\tJoined\t1/9/2026, 8:00:00 AM
Jörg Müller\tLeft\t1/9/2026, 8:05:00 AM
Zoë Abel (Guest)\tJoined\t1/9/2026, 8:06:00 AM
Bo Li\tJoined before\t1/9/2026, 8:07:00 AM""",
    "Teams, sections": """1. Zusammenfassung
Besprechungstitel\tInformatik
Teilnehmer\t4
Startzeit\t09.01.26, 08:00:00

2. Teilnehmer
Name\tErster Beitritt\tE-Mail\tTeilnehmer-ID (UPN)\tRolle
Eva Roth\t09.01.26, 08:00:00\te@x.example\te@x.example\tOrganisator
Müller, Jörg\t09.01.26, 08:01:00\tj@x.example\tj@x.example\tTeilnehmer
Zoë Abel (Nicht überprüft)\t09.01.26, 08:02:00\t\t\tTeilnehmer
Bo Li\t09.01.26, 08:03:00\tb@x.example\tb@x.example\tReferent

3. Aktivitäten in der Besprechung
Name\tBeitrittszeit\tE-Mail\tRolle
Bo Li\t09.01.26, 08:03:00\tb@x.example\tReferent
Bo Li\t09.01.26, 08:13:00\tb@x.example\tReferent""",
    "Zoom": """Meeting ID,Topic,Start Time,User Email,Participants
123,Computing,01/09/2026 08:00,e@x.example,4

Name (Original Name),User Email,Join Time,Guest
Jörg Müller,j@x.example,01/09/2026 08:00,No
Zoë Abel,,01/09/2026 08:01,Yes
Zoë Abel,,01/09/2026 08:11,Yes
Bo Li,,01/09/2026 08:02,Yes""",
    "IServ, a row for each group": """Gruppe;Nachname;Vorname;Account;Klasse/Information
Klasse 8a;Müller;Jörg;joerg.mueller;8a
Klasse 8a;Abel;Zoë;zoe.abel;8a
Klasse 8a;Li;Bo;bo.li;8a
Schach;Abel;Zoë;zoe.abel;8a""",
    "IServ users": """Account;Vorname;Nachname;Status;Benutzertyp;Gruppen
eva.roth;Eva;Roth;Aktiv;Lehrer;
joerg.mueller;Jörg;Müller;Aktiv;Schüler;8a
zoe.abel;Zoë;Abel;Aktiv;Schüler;8a
bo.li;Bo;Li;Aktiv;Schüler;8a""",
    "Moodle": """"First name","Last name","ID number",Institution,"Email address","Course total"
Jörg,Müller,,,j@x.example,-
Zoë,Abel,,,z@x.example,-
Bo,Li,,,b@x.example,-""",
    "Moodle, pasted": """Vorname / Nachname\tE-Mail-Adresse\tRollen
Eva Roth\te@x.example\tTrainer/in
Jörg Müller\tj@x.example\tTeilnehmer/in
Zoë Abel\tz@x.example\tTeilnehmer/in
Bo Li\tb@x.example\tTeilnehmer/in
Gesamtdurchschnitt\t\t""",
    "Moodle's grading sheet": """Identifier,Full name,Status,Grade
Participant 7,Jörg Müller,Submitted,
Participant 8,Zoë Abel,No submission,
Participant 9,Bo Li,Submitted,""",
    "SchILD": """Nachname|Vorname|Geburtsdatum|Jahr|Abschnitt|Fach|Fachlehrer
Müller|Jörg|01.02.2012|2026|1|D|ROT
Müller|Jörg|01.02.2012|2026|1|M|ROT
Abel|Zoë|02.03.2012|2026|1|D|ROT
Li|Bo|03.04.2012|2026|1|D|ROT""",
    "ASV": """Klasse;Familienname;Vornamen;Rufname;Geburtsdatum;Erzb1 Familienname;Erzb1 Vorname
8a;Müller;Hans Jörg;Jörg;01.02.2012;Roth;Eva
8a;Abel;Zoë Marie;Zoë;02.03.2012;Abel;Al
8a;Li;Bo;Bo;03.04.2012;Li;Mo""",
    "Blackboard": """"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Total [Total Pts: 9] |1"
"Müller"\t"Jörg"\t"jm"\t"1"\t"3"
"Abel"\t"Zoë"\t"za"\t"2"\t""
"Roth_PreviewUser"\t"Eva"\t"er_previewuser"\t""\t""
"Li"\t"Bo"\t"bl"\t"3"\t"4\"""",
    "itslearning": """Etternavn;Fornavn;Brukernavn;Rolle
Roth;Eva;er;Lærer
Müller;Jörg;jm;Elev
Abel;Zoë;za;Elev
Li;Bo;bl;Elev""",
    "PowerSchool": """Student_Number\tLastFirst\tGrade_Level\tMother
1\tMüller, Jörg\t8\tRoth, Eva
2\tAbel, Zoë\t8\tAbel, Mia
3\tLi, Bo\t8\tLi, Mo""",
    "PowerSchool's tables": """STUDENTS.ID,STUDENTS.First_Name,STUDENTS.Middle_Name,[1]Last_Name
1,Jörg,Hans,Müller
2,Zoë,,Abel
3,Bo,,Li""",
    "OneRoster": """sourcedId,role,username,givenName,familyName
t1,teacher,er,Eva,Roth
s1,student,jm,Jörg,Müller
s2,student,za,Zoë,Abel
s3,student,bl,Bo,Li""",
    "SIMS": """Surname Forename,Reg Group,Legal Forename
Müller Jörg,8A,Jörg
Abel Zoë,8A,Zoë
Li Bo,8A,Bo""",
    "Microsoft Forms": """ID,Start time,Email,Name,Favourite game
1,1/9/26 8:00,j@x.example,Jörg Müller,Go
2,1/9/26 8:01,z@x.example,Zoë Abel,Hex
3,1/9/26 8:02,j@x.example,Jörg Müller,Hex
4,1/9/26 8:03,b@x.example,Bo Li,Go""",
    "a printed list": """Gymnasium am See;;
Name:;Informatik;
Stand: 09.01.2026;;

Nr.;Name;Vorname
1;Müller;Jörg
2;Abel;Zoë
Seite 1 von 2;;
Nr.;Name;Vorname
3;Li;Bo
Anzahl Schüler: 3;;
Erstellt mit der Schulverwaltung;;""",
    "Name beside Surname": "Name,Surname\nJörg,Müller\nZoë,Abel\nBo,Li",
    "a full name beside a half": "Name,First name\nJörg Müller,Jörg\nZoë Abel,Zoë\nBo Li,Bo",
    "a preferred name for some": "Preferred name,First name,Surname\n,Jörg,Müller\n,Zoë,Abel\n"
    "B,Bo,Li",
    "headings on two rows": "Student,,Marks\nFirst,Last,Quiz\nJörg,Müller,1\nZoë,Abel,2\nBo,Li,3",
}

PASTED = [
    "Klasse 8a\nJörg Müller\nZoë Abel\nBo Li",
    "Informatik 8a\n\nJörg Müller\nZoë Abel\nBo Li\n\n3 Schüler",
    "Ms Roth's class\nTeacher: Eva Roth\n- Jörg Müller\n- Zoë Abel\n- Bo Li",
    "Frau Roth\nJörg Müller\nZoë Abel\nBo Li",
    "Students:\n1. Jörg Müller\n\n2) Zoë  Abel \n3.Bo Li",
    "Spring report\n\nJörg Müller;8a\nZoë Abel;8a\nBo Li;8a",
    "Informatik\n\nJörg Müller\nZoë Abel\nBo Li\nStand 12.01.2026",
    "Teilnehmer;Raum\nJörg Müller;A\nZoë Abel;B\nBo Li;A",
    "Jörg Müller, Zoë Abel und Bo Li",
    '"Name\tJoin time"\n"Jörg Müller\t1/9"," 8:00"\n"Zoë Abel\t1/9"," 8:01"\n"Bo Li\t1/9"," 8:02"',
    "Müller, Jörg\nAbel, Zoë\nLi, Bo",
    "Müller, Jörg\nZoë Abel\nLi, Bo",
    "Klasse 8a\n1. Müller, Jörg\n2. Abel, Zoë\n3. Li, Bo",
    "Name\nMüller, Jörg\nAbel, Zoë\nLi, Bo",
    "Nr,Name,Klasse\n1,Müller, Jörg,8a\n2,Abel, Zoë,8a\n3,Li, Bo,8a",
    "Müller, Jörg\t8a\nAbel, Zoë\t8a\nLi, Bo\t8a",
    "Jörg Müller, Zoë Abel, Bo Li",
    "Müller, Jörg <j@x.example>; Abel, Zoë <z@x.example>; Li, Bo <b@x.example>",
    '"Müller, Jörg" <j@x.example>, Zoë Abel <z@x.example>, Bo Li <b@x.example>',
    "Jörg Müller;8a;m\nZoë Abel;8a;w\nBo Li;8a;divers",
    "Jörg Müller, 8a\nZoë Abel, 8a\nBo Li, 8a",
    "Jörg Müller (8a)\nZoë Abel - 8a\nBo Li 8a m",
    "Jörg Müller j@x.example\nZoë Abel z@x.example\nBo Li b@x.example",
    "1   Jörg Müller   01.02.2012\n2   Zoë Abel      02.03.2012\n3   Bo Li         03.04.2012",
    "Vorname Nachname Klasse\nJörg Müller 8a\nZoë Abel 8a\nBo Li 8a",
    "Nachname Vorname\nMüller Jörg\nAbel Zoë\nLi Bo",
    "MÜLLER Jörg\nABEL Zoë\nLI Bo",
    "Jörg Müller\tStudent\nZoë Abel\tStudent\nBo Li\tStudent",
    '"Jörg Müller\nZoë Abel\nBo Li',
    '"Surname,Given name"\n"Müller,Jörg"\n"Abel,Zoë"\n"Li,Bo"',
    'sep=;\nKlasse 8a;\nVorname;Nachname\n="Jörg";="Müller"\nZoë;Abel\nBo;Li\n;;\nSumme;3\n\x1a',
]
WITHOUT_HEADINGS = ["Google Classroom, in Sheets"]


@pytest.mark.parametrize("system", [each for each in EXPORTS if each not in WITHOUT_HEADINGS])
def test_an_export_gives_its_students_and_asks_nothing(system):
    found = reading(EXPORTS[system])
    assert found.names == CLASS
    assert found.doubts == []


def test_marks_above_names_without_headings_are_nobody():
    found = reading(EXPORTS["Google Classroom, in Sheets"], order="surname-first")
    assert (found.names, found.doubts) == (CLASS, [])


@pytest.mark.parametrize("system", EXPORTS)
def test_an_export_reads_alike_once_a_spreadsheet_has_saved_it(system):
    text = EXPORTS[system]
    rows = list(csv.reader(io.StringIO(text), delimiter=max("\t;|,", key=text.count)))
    width = max(map(len, rows))
    saved = io.StringIO()
    csv.writer(saved, delimiter=";").writerows(row + [""] * (width - len(row)) for row in rows)
    assert names_in(saved.getvalue().encode("utf-8-sig")) == names_in(text)
    assert names_in(workbook_of({"List": rows})) == names_in(text)


@pytest.mark.parametrize("text", PASTED)
def test_pasted_text_gives_its_students(text):
    found = reading(text)
    assert [name.title() for name in found.names] == CLASS
    assert found.doubts == []


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Anna;9b;w", ["Anna"]),
        ("Anna;9b;w\nBen;9b;m", ["Anna", "Ben"]),
        ("Abel, Zoë", ["Zoë Abel"]),
        ("Zoë, Bo\nCem, Dana, Eli, Fay", ["Zoë", "Bo", "Cem", "Dana", "Eli", "Fay"]),
        ("Gruppe 1: Zoë, Bo, Cem\nGruppe 2: Dana, Eli", ["Zoë", "Bo", "Cem", "Dana", "Eli"]),
        ("von Arx;Zoë\nde la Cruz;Bo\nLi;Cem", ["von Arx Zoë", "de la Cruz Bo", "Li Cem"]),
        ("von Arx;Zoë Mia\nLi Wu;Bo Mo", ["von Arx Zoë Mia", "Li Wu Bo Mo"]),
        ("DE LA TOUR Jean Paul\nROUX Léa", ["Jean Paul DE LA TOUR", "Léa ROUX"]),
        ("von Arx, Zoë\nde la Cruz, Bo Mo", ["Zoë von Arx", "Bo Mo de la Cruz"]),
        ('Name\n"King, Jr., Bo"\n"Al Li, Jr."', ["Bo King Jr.", "Al Li, Jr."]),
        ("Nachname;Namenszusatz;Vorname\nArx;von;Zoë\nLi;;Bo", ["Zoë von Arx", "Bo Li"]),
        ("Vorname;Nachname\nSukarno;\nBo;Li", ["Sukarno", "Bo Li"]),
        ("Player 1\nPlayer 2\nPlayer 3", ["Player 1", "Player 2", "Player 3"]),
        ("Anna\nBo\nAnna 2\nCem (2)", ["Anna", "Bo", "Anna 2", "Cem (2)"]),
        ("Max\nMin\nJan Schüler\nEva List\nTom Klasse", None),
        ("Sum Li\nAl Count\nBo Last\nCem Page\nJo Grade", None),
        ("Ada;Last\nBo;Li\nCem;Kaya", ["Ada Last", "Bo Li", "Cem Kaya"]),
        ("王芳\n李\nمحمد علي\nО’Нил\nराम", None),
        ("ada\nbo li\nAJ Smith", None),
    ],
)
def test_names_of_every_shape_stay_whole(text, names):
    assert names_in(text) == (names or text.split("\n"))


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman", "cp850", "utf-16", "utf-8-sig"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_each_of_excels_encodings_is_read(encoding, newline):
    text = newline.join(["Vorname;Nachname", "Jürgen;Weiß", "Käthe;Köhler", "André;Schäfer"])
    assert names_in(text.encode(encoding)) == ["Jürgen Weiß", "Käthe Köhler", "André Schäfer"]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ["Iñigo Muñoz", "María Núñez", "Raúl García"]),
        ("cp1250", ["Łukasz Wiśniewski", "Małgorzata Zając"]),
        ("cp1254", ["Ayşe Yılmaz", "Çağla Doğan"]),
        ("cp1251", ["Иван Петров", "Мария Смирнова"]),
        ("utf-8", ["é"]),
        ("utf-8", ["Zoë"]),
    ],
)
def test_other_alphabets_are_read(encoding, names):
    assert names_in("\r\n".join(names).encode(encoding)) == names


@pytest.mark.parametrize(
    "data",
    [
        "Jörg Müller\nZoë Smith".encode(),
        "1. Jörg Müller\r\n\r\n2) Zoë  Smith \r\n".encode("cp1252"),
        "Name;Vorname;Klasse\r\nMüller;Jörg;9b\r\nSmith;Zoë;9b\r\n;;\r\n".encode("cp1252"),
        "sep=;\nKlasse 9b;\nVorname;Nachname\nJörg;Müller\nZoë;Smith".encode("utf-8-sig"),
        "First name\tLast name\tE-mail\nJörg\tMüller\tj@x.org\nZoë\tSmith\t".encode("utf-16"),
        '"ID","Student"\n"1","Jörg Müller"\n"2","Zoë Smith"\nTotal,2'.encode(),
        "Jörg Müller\t9b\tm\nZoë Smith\t9b\tf".encode(),
        "17,Jörg,Müller,j@x.org\r18,Zoë,Smith,z@x.org".encode(),
    ],
)
def test_a_roster_reads_as_people_save_it(data):
    assert names_in(data) == ["Jörg Müller", "Zoë Smith"]
