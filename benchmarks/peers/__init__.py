"""Potato, doccano and Label Studio, each installed in its own environment and run on loopback as it comes.

with Potato() as peer:
    peer.import_items(texts)
    peer.answers_a_second(clients=8, each=50)
    peer.export()
"""
