# language: it
# Gli stessi passi, in italiano: `awstest steps --language it` li elenca tutti.
Funzionalità: L'osservatorio
  Il gioco è in inglese, e così i comandi e le risposte tra virgolette.

  Contesto:
    Dato il gioco "../testdata/aws/observatory.aws"
    E vincere significa "message:100"

  @walkthrough
  Scenario: La soluzione vince con tutti i punti
    Quando seguo la soluzione "../testdata/aws/solution.txt"
    Allora ho vinto
    E il contatore 123 vale 100

  Scenario: Il cappotto si indossa e si toglie
    Dato inizio in "Hall"
    Quando scrivo:
      | comando   | vedo                |
      | take coat | Taken.              |
      | wear coat | You button the coat |
    Allora indosso "sheepskin coat"
    Quando scrivo "remove coat"
    Allora non indosso "sheepskin coat"
    Ma porto "sheepskin coat"

  Scenario: La meridiana nasconde la chiave
    Dato inizio in "Garden"
    E "dynamo torch" inizia in "Garden"
    Allora "iron key" non è da nessuna parte
    E non porto niente
    Quando scrivo "examine sundial"
    Allora il comando è capito
    E "iron key" è in "Garden"
    E il contatore 123 è maggiore di 0

  Schema dello scenario: Dal cortile si va a <direzione>
    Dato inizio nella stanza 2
    Quando scrivo "<comando>"
    Allora sono in "<stanza>"

    Esempi:
      | direzione | comando | stanza        |
      | ovest     | west    | Garden        |
      | est       | east    | Workshop      |
      | sud       | south   | Mountain Gate |

  @explore
  Scenario: Nessuno può restare bloccato
    Allora il gioco non ha stati senza vittoria
    E ogni stanza è raggiungibile

  @explore
  Scenario: Nessun enigma si può saltare
    Allora il gioco non si può vincere senza entrare in "Cellar"
    E il gioco non si può vincere senza portare "iron key"
    E il contatore 123 non può mai superare 100
    E il messaggio 4 si può vedere
