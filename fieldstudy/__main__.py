from fieldstudy.cli import main

main()
