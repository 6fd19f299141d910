{ A solver for --protocol plain. It plays the lowest code that fits every answer so far.
    fpc -FE. examples/plain.pas && marbles-noel bench --protocol plain --solvers ./plain,best }
program Plain;
{$mode objfpc}
uses SysUtils;
var
  Digits, Base, Turns, Code: Integer;
  Guess, Small, Large: array[1..100] of Integer;

function Spelt(Number, Count: Integer): string;
begin
  if Count = 0 then Result := '' else Result := Spelt(Number div Base, Count - 1) + IntToStr(Number mod Base);
end;

{ Whether the code, were it the secret, would have given every answer that came. }
function Fits: Boolean;
var Turn, Place, G, C, Below, Above: Integer;
begin
  for Turn := 1 to Turns do begin
    G := Guess[Turn]; C := Code; Below := 0; Above := 0;
    for Place := 1 to Digits do begin
      if G mod Base < C mod Base then Inc(Below) else if G mod Base > C mod Base then Inc(Above);
      G := G div Base; C := C div Base;
    end;
    if (Below <> Small[Turn]) or (Above <> Large[Turn]) then Exit(False);
  end;
  Result := True;
end;

begin
  Digits := StrToInt(GetEnvironmentVariable('NOEL_LENGTH'));
  Base := StrToInt(GetEnvironmentVariable('NOEL_BASE'));
  repeat
    while not Fits do Inc(Code);
    Inc(Turns);
    Guess[Turns] := Code;
    WriteLn(Spelt(Code, Digits));
    Flush(Output); { Without this, the guess waits in a buffer and nobody sees it. }
    ReadLn(Small[Turns], Large[Turns]);
  until Small[Turns] + Large[Turns] = 0;
end.
