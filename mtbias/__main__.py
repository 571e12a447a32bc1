from mtbias.cli import main

main()
