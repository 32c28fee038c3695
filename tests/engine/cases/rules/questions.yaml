format: 1
name: questions
description: Quantities that show what some expressions come to.
extends: [base]

quantities:
  second-level: {is: "pyramid[2].level"}
  bare-supply: {is: if supply is empty then 1 else 0}
  bare-corner: {is: "if [a1, b1] is empty then 1 else 0"}
  no-red: {is: if (board where it is red) is empty then 1 else 0}
  pair: {is: "if me.reserved == [white-1-crown, blue-1-crown] then 1 else 0"}
actions.take-line.require:
  corner: {that: "cells != [b1, a1]"}
